// An LD_PRELOAD shim that sends the kernels of a single-threaded OpenCL application through an
// offline compiler. clBuildProgram on a source program runs
//     $VIA_SPIRV_COMPILER OPTIONS source.cl -o out.spv
// in $TMPDIR and builds the result, SPIR-V or PTX. The application's own handle is a source program
// that is never built, so nothing can fall back to it.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#define CL_TARGET_OPENCL_VERSION 300

// The project hides symbols by default, and these definitions must take the loader's place.
#pragma GCC visibility push(default)
#include <CL/cl.h>
#pragma GCC visibility pop

#include <dlfcn.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

// Neither program is ever released, so that a handle is never reused.
struct Twin {
  struct Twin *next;
  cl_program source;
  cl_program spirv;
};

static struct Twin *twins;

static cl_program built(cl_program program) {
  for (struct Twin *twin = twins; twin; twin = twin->next)
    if (twin->source == program)
      return twin->spirv;
  return program;
}

static void require(bool succeeded, const char *what) {
  if (!succeeded) {
    perror(what);
    abort();
  }
}

static void *allocate(size_t size) {
  void *memory = malloc(size);
  require(memory, "via-spirv");
  return memory;
}

static char *temporaryPath(const char *name) {
  char *path = NULL;
  require(getenv("TMPDIR") && asprintf(&path, "%s/%s", getenv("TMPDIR"), name) > 0, "TMPDIR");
  return path;
}

static void writeSource(cl_program program, const char *path) {
  size_t size = 0;
  REAL(clGetProgramInfo)(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
  char *text = allocate(size + 1);
  text[0] = '\0';
  REAL(clGetProgramInfo)(program, CL_PROGRAM_SOURCE, size, text, NULL);
  FILE *file = fopen(path, "wb");
  require(file && fputs(text, file) >= 0 && fclose(file) == 0, path);
  free(text);
}

// The shell reads the command. xargs splits the options, which may be quoted but aren't expanded.
static bool runCompiler(const char *options, char *source, char *module) {
  char script[] = "printf '%s \"%s\" -o \"%s\"' \"$1\" \"$2\" \"$3\" |"
                  " xargs sh -c \"${VIA_SPIRV_COMPILER:?}\"' \"$@\"' compiler";
  char *arguments[] = {"sh",   "-c",   script, "via-spirv", (char *)(options ? options : ""),
                       source, module, NULL};
  pid_t child = 0;
  int status = 0;
  return posix_spawn(&child, "/bin/sh", NULL, NULL, arguments, environ) == 0 &&
         waitpid(child, &status, 0) == child && status == 0;
}

static cl_program loadModule(cl_program source, const char *path, cl_int *error) {
  struct stat info = {0};
  FILE *file = fopen(path, "rb");
  require(file && stat(path, &info) == 0, path);
  char *module = allocate(info.st_size);
  require(fread(module, info.st_size, 1, file) == 1 && fclose(file) == 0, path);
  cl_context context = NULL;
  REAL(clGetProgramInfo)(source, CL_PROGRAM_CONTEXT, sizeof(cl_context), (void *)&context, NULL);
  size_t size = info.st_size;
  cl_program program = NULL;
  bool isPtx = module[0] == '/';
  if (isPtx) {
    cl_device_id device = NULL;
    REAL(clGetContextInfo)
    (context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), (void *)&device, NULL);
    const unsigned char *text = (const unsigned char *)module;
    program = REAL(clCreateProgramWithBinary)(context, 1, &device, &size, &text, NULL, error);
  } else {
    program = REAL(clCreateProgramWithIL)(context, module, size, error);
  }
  free(module);
  return program;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                      void *user) {
  char *source = temporaryPath("source.cl");
  char *module = temporaryPath("out.spv");
  writeSource(program, source);
  cl_int status = CL_BUILD_PROGRAM_FAILURE;
  cl_program spirv = NULL;
  if (runCompiler(options, source, module))
    spirv = loadModule(program, module, &status);
  else
    fputs("via-spirv: the compiler failed\n", stderr);
  free(source);
  free(module);

  if (spirv) {
    struct Twin *twin = allocate(sizeof *twin);
    *twin = (struct Twin){twins, program, spirv};
    twins = twin;
    clRetainProgram(program);
    status = REAL(clBuildProgram)(spirv, count, devices, options, NULL, NULL);
    fputs("via-spirv: loaded a module\n", stderr);
  }
  if (notify)
    notify(program, user);
  return status;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *error) {
  return REAL(clCreateKernel)(built(program), name, error);
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint capacity, cl_kernel *kernels,
                                cl_uint *count) {
  return REAL(clCreateKernelsInProgram)(built(program), capacity, kernels, count);
}

cl_int clGetProgramInfo(cl_program program, cl_program_info key, size_t capacity, void *value,
                        size_t *size) {
  cl_program asked = key == CL_PROGRAM_SOURCE ? program : built(program);
  return REAL(clGetProgramInfo)(asked, key, capacity, value, size);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info key,
                             size_t capacity, void *value, size_t *size) {
  return REAL(clGetProgramBuildInfo)(built(program), device, key, capacity, value, size);
}
