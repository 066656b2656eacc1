// usage: start-program OPTIONS X Y FILE...
// Times an application's start on the first device, from a ready context to the first result: it
// builds each file, creates all kernels, and runs the last program's on one work-group of X by Y,
// unless X is 0. A .clpack goes through clc::runtime. A .cl is source and any other file a driver's
// binary, for the bare calls with OPTIONS. It prints a JSON object.

#include "Host.h"

#include <string.h>
#include <sys/resource.h>

enum { Floats = 4096, MostPrograms = 256, MostKernels = 1024 };

typedef struct Start {
  Host host;
  cl_kernel kernels[MostKernels]; ///< Of the last program.
  clc_program *programs[MostPrograms];
  uint32_t programCount, fromSpirv, fromBinary;
} Start;

typedef struct Times {
  double elapsed, cpu;
} Times;

static double secondsOf(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static Times since(Times start) {
  struct rusage children; // PoCL runs a linker.
  getrusage(RUSAGE_CHILDREN, &children);
  double cpu = readClock(CLOCK_PROCESS_CPUTIME_ID) + secondsOf(children.ru_utime) +
               secondsOf(children.ru_stime);
  return (Times){readClock(CLOCK_MONOTONIC) - start.elapsed, cpu - start.cpu};
}

static bool endsWith(const char *text, const char *end) {
  return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static void createKernels(Start *s, cl_program program) {
  check(clCreateKernelsInProgram(program, MostKernels, s->kernels, NULL), "creating the kernels");
}

static void buildContainer(Start *s, const char *path) {
  clc_pack *pack;
  check(clc_pack_open_file(path, &pack, NULL), path);
  for (uint32_t i = 0; i < clc_pack_module_count(pack); ++i) {
    check(s->programCount == MostPrograms, "counting the modules");
    clc_program **program = &s->programs[s->programCount++];
    check(clc_program_create(pack, i, program), path);
    clc_status status = clc_program_build(*program, s->host.context, s->host.device, NULL);
    check(status, clc_program_log(*program));
    s->fromSpirv += clc_program_origin(*program) == CLC_ORIGIN_SPIRV;
    s->fromBinary += clc_program_binary(*program) != CLC_BINARY_NONE;
    createKernels(s, clc_program_handle(*program));
  }
}

static char *readFile(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  check(!file || fseek(file, 0, SEEK_END) != 0, path);
  long end = ftell(file);
  check(end <= 0 || fseek(file, 0, SEEK_SET) != 0, path);
  *size = (size_t)end;
  char *bytes = malloc(*size);
  check(!bytes || fread(bytes, 1, *size, file) != *size, path);
  fclose(file);
  return bytes;
}

static void buildBare(Start *s, const char *path, const char *options) {
  size_t size;
  char *bytes = readFile(path, &size);
  cl_int code;
  cl_program program =
      endsWith(path, ".cl")
          ? clCreateProgramWithSource(s->host.context, 1, (const char **)&bytes, &size, &code)
          : clCreateProgramWithBinary(s->host.context, 1, &s->host.device, &size,
                                      (const unsigned char **)&bytes, NULL, &code);
  free(bytes);
  check(code, path);
  check(clBuildProgram(program, 1, &s->host.device, options, NULL, NULL), path);
  createKernels(s, program);
}

static void launch(const Start *s, const cl_mem buffers[2], const size_t size[2], float *results) {
  for (cl_uint i = 0; i < 2; ++i)
    check(clSetKernelArg(s->kernels[0], i, sizeof(cl_mem), (const void *)&buffers[i]),
          "clSetKernelArg");
  check(clEnqueueNDRangeKernel(s->host.queue, s->kernels[0], 2, NULL, size, size, 0, NULL, NULL),
        "clEnqueueNDRangeKernel");
  check(clEnqueueReadBuffer(s->host.queue, buffers[1], CL_TRUE, 0, Floats * sizeof(float), results,
                            0, NULL, NULL),
        "clEnqueueReadBuffer");
}

static uint32_t checksumOf(const void *bytes, size_t size) {
  uint32_t sum = 0;
  for (size_t i = 0; i < size; ++i)
    sum = 31 * sum + ((const unsigned char *)bytes)[i];
  return sum;
}

int main(int argc, char **argv) {
  check(argc < 5, "counting the arguments");
  size_t size[] = {strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10)};
  static Start s;
  s.host = openDevice();
  static float values[Floats];
  for (int i = 0; i < Floats; ++i)
    values[i] = (float)(i % 97 + 1) / 100;
  cl_mem buffers[2];
  for (int i = 0; i < 2; ++i) {
    cl_int code;
    buffers[i] = clCreateBuffer(s.host.context, CL_MEM_COPY_HOST_PTR, sizeof values, values, &code);
    check(code, "clCreateBuffer");
  }

  Times begin = since((Times){0});
  for (int i = 4; i < argc; ++i)
    if (endsWith(argv[i], ".clpack"))
      buildContainer(&s, argv[i]);
    else
      buildBare(&s, argv[i], argv[1]);
  if (size[0] > 0)
    launch(&s, buffers, size, values);
  Times start = since(begin);

  for (uint32_t i = 0; i < s.programCount; ++i)
    clc_program_release(s.programs[i]);

  char platform[256] = "", driver[256] = "";
  clGetPlatformInfo(s.host.platform, CL_PLATFORM_NAME, sizeof platform, platform, NULL);
  clGetDeviceInfo(s.host.device, CL_DRIVER_VERSION, sizeof driver, driver, NULL);
  printf("{\"start\": [%f, %f], \"modules\": %u, \"from_spirv\": %u, "
         "\"from_binary\": %u, \"checksum\": %u, \"driver\": \"%s %s\"}\n",
         start.elapsed, start.cpu, (unsigned)s.programCount, (unsigned)s.fromSpirv,
         (unsigned)s.fromBinary, (unsigned)checksumOf(values, sizeof values), platform, driver);
  return EXIT_SUCCESS;
}
