// usage: run-pack CONTAINER STEP...
// Drives clc::runtime on the first device, and prints what each step gives. The steps:
//
//   module NAME       use this module instead of the first
//   spirv | source    require that origin
//   set NAME|ID BITS  set a constant
//   offer ID BITS     set a constant of 4 bytes that the tables may lack
//   arguments         require the arguments of the tables
//   options TEXT      pass these to later builds
//   cache FOLDER      use that cache of binaries; "default" for the platform's
//   build             print the origin, its device and any binary, or the status and the log
//   check             print what clc_check_device says
//   build-all N       build every module on N threads, and print the progress
//   log               print the log
//   save              store the binary now
//   local N           launch with this local size from now on
//   exit              end without releasing anything
//   run KERNEL N      launch N work-items of KERNEL(global long *), by name or ordinal

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "clc-tools/runtime.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ResultCount = 8 };

static const char *const origins[] = {"nothing", "SPIR-V", "source", "PTX"};

typedef struct Session {
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  clc_pack *pack;
  clc_module module;
  clc_program *program;
  const char *options;
  size_t localSize; ///< 0 leaves it to the runtime.
} Session;

static void check(int code, const char *what) {
  if (code == 0)
    return;
  fprintf(stderr, "error: %s gave %d\n", what, code);
  exit(EXIT_FAILURE);
}

static void setConstant(const Session *s, const char *key, const char *value) {
  uint64_t bits = strtoull(value, NULL, 0);
  uint32_t id = strtoul(key, NULL, 10);
  clc_constant constant = {.size = 4};
  clc_status status;
  if (isdigit(*key)) {
    clc_pack_find_constant_by_id(s->pack, s->module.index, id, &constant);
    status = clc_program_set_constant_by_id(s->program, id, constant.size, &bits);
  } else {
    clc_pack_find_constant(s->pack, s->module.index, key, &constant);
    status = clc_program_set_constant(s->program, key, constant.size, &bits);
  }
  if (status != CLC_OK)
    printf("set %s: %s\n", key, clc_status_string(status));
}

static void build(const Session *s) {
  clc_status status = clc_program_build(s->program, s->context, s->device, s->options);
  static const char *const binaries[] = {"", ", cached", ", baked"};
  const char *device = clc_program_built_for(s->program);
  printf("build: %s, from %s%s%s%s\n", clc_status_string(status),
         origins[clc_program_origin(s->program)], device ? " for " : "", device ? device : "",
         binaries[clc_program_binary(s->program)]);
  if (status != CLC_OK)
    fputs(clc_program_log(s->program), stdout);
}

static void checkDevice(const Session *s) {
  clc_origin origin;
  clc_error reason = {""};
  clc_check_device(s->pack, s->module.index, s->device, &origin, &reason);
  printf("check: %s; %s\n", origins[origin], reason.message);
}

static void showProgress(size_t index, clc_status status, size_t finished, size_t count,
                         void *programs) {
  const clc_program *program = ((clc_program **)programs)[index];
  printf("%zu of %zu: module %zu, %s, binary %d\n", finished, count, index,
         clc_status_string(status), (int)clc_program_binary(program));
}

static void buildAll(const Session *s, unsigned threads) {
  enum { MostModules = 16 };
  clc_program *programs[MostModules];
  uint32_t count = clc_pack_module_count(s->pack);
  check(count > MostModules, "counting the modules");
  for (uint32_t i = 0; i < count; ++i)
    check(clc_program_create(s->pack, i, &programs[i]), "clc_program_create");
  clc_status status = clc_build_programs(programs, count, s->context, s->device, s->options,
                                         threads, showProgress, (void *)programs);
  printf("build-all: %s\n", clc_status_string(status));
  for (uint32_t i = 0; i < count; ++i)
    clc_program_release(programs[i]);
}

static void run(const Session *s, const char *name, size_t global) {
  cl_kernel kernel;
  clc_status status =
      isdigit(*name)
          ? clc_program_create_kernel_by_ordinal(s->program, strtoul(name, NULL, 10), &kernel)
          : clc_program_create_kernel(s->program, name, &kernel);
  if (status != CLC_OK) {
    printf("%s: %s\n", name, clc_status_string(status));
    return;
  }
  cl_long results[ResultCount] = {0};
  cl_int code;
  cl_mem buffer = clCreateBuffer(s->context, CL_MEM_COPY_HOST_PTR, sizeof results, results, &code);
  check(code, "clCreateBuffer");
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), (void *)&buffer), "clSetKernelArg");
  size_t storage[3];
  const size_t *local = s->localSize
                            ? &s->localSize
                            : clc_program_local_size(s->program, kernel, 1, &global, storage);
  check(clEnqueueNDRangeKernel(s->queue, kernel, 1, NULL, &global, local, 0, NULL, NULL),
        "clEnqueueNDRangeKernel");
  check(clEnqueueReadBuffer(s->queue, buffer, CL_TRUE, 0, sizeof results, results, 0, NULL, NULL),
        "clEnqueueReadBuffer");

  printf("%s:", name);
  for (int i = 0; i < ResultCount; ++i)
    printf(" %lld", (long long)results[i]);
  printf(" (local size %zu)\n", local ? *local : 0);
  clReleaseMemObject(buffer);
  clReleaseKernel(kernel);
}

/// Returns how many arguments the step took.
static int takeStep(Session *s, char **step, int left) {
  if (strcmp(*step, "build") == 0) {
    build(s);
    return 1;
  }
  if (strcmp(*step, "spirv") == 0 || strcmp(*step, "source") == 0) {
    clc_program_require_origin(s->program,
                               strcmp(*step, "spirv") == 0 ? CLC_ORIGIN_SPIRV : CLC_ORIGIN_SOURCE);
    return 1;
  }
  if (strcmp(*step, "arguments") == 0) {
    clc_program_require_arguments(s->program);
    return 1;
  }
  if (strcmp(*step, "offer") == 0 && left >= 3) {
    uint32_t bits = strtoul(step[2], NULL, 0);
    check(clc_program_offer_constant(s->program, strtoul(step[1], NULL, 10), sizeof bits, &bits),
          "offer");
    return 3;
  }
  if (strcmp(*step, "check") == 0) {
    checkDevice(s);
    return 1;
  }
  if (strcmp(*step, "local") == 0 && left >= 2) {
    s->localSize = strtoul(step[1], NULL, 10);
    return 2;
  }
  if (strcmp(*step, "log") == 0) {
    fputs(clc_program_log(s->program), stdout);
    return 1;
  }
  if (strcmp(*step, "save") == 0) {
    printf("save: %s\n", clc_status_string(clc_program_save_binary(s->program)));
    return 1;
  }
  if (strcmp(*step, "exit") == 0)
    exit(EXIT_SUCCESS);
  if (strcmp(*step, "cache") == 0 && left >= 2) {
    check(clc_program_use_cache(s->program, strcmp(step[1], "default") == 0 ? NULL : step[1]),
          "clc_program_use_cache");
    return 2;
  }
  if (strcmp(*step, "build-all") == 0 && left >= 2) {
    buildAll(s, strtoul(step[1], NULL, 10));
    return 2;
  }
  if (strcmp(*step, "options") == 0 && left >= 2) {
    s->options = step[1];
    return 2;
  }
  if (strcmp(*step, "module") == 0 && left >= 2) {
    check(clc_pack_find_module(s->pack, step[1], &s->module), step[1]);
    clc_program_release(s->program);
    check(clc_program_create(s->pack, s->module.index, &s->program), "clc_program_create");
    return 2;
  }
  if (strcmp(*step, "set") == 0 && left >= 3)
    setConstant(s, step[1], step[2]);
  else if (strcmp(*step, "run") == 0 && left >= 3)
    run(s, step[1], strtoul(step[2], NULL, 10));
  else
    check(1, *step);
  return 3;
}

int main(int argc, char **argv) {
  check(argc < 2, "counting the arguments");
  Session s = {0};
  check(clc_pack_open_file(argv[1], &s.pack, NULL), argv[1]);
  check(clc_program_create(s.pack, 0, &s.program), "clc_program_create");

  cl_platform_id platform;
  cl_int code;
  check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &s.device, NULL), "clGetDeviceIDs");
  s.context = clCreateContext(NULL, 1, &s.device, NULL, NULL, &code);
  check(code, "clCreateContext");
  s.queue = clCreateCommandQueue(s.context, s.device, 0, &code);
  check(code, "clCreateCommandQueue");

  for (int i = 2; i < argc;)
    i += takeStep(&s, argv + i, argc - i);

  clc_program_release(s.program);
  clc_pack_close(s.pack);
  clReleaseCommandQueue(s.queue);
  clReleaseContext(s.context);
  return EXIT_SUCCESS;
}
