// usage: fill-buffer [CONTAINER]
// Fills parts of a buffer on the first OpenCL device, and compares each result with the CPU's.

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "builtins.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#endif

enum { BufferSize = 5003 };

static void check(cl_int code, const char *what) {
  if (code == CL_SUCCESS)
    return;
  fprintf(stderr, "error: cannot %s: OpenCL error %d\n", what, (int)code);
  exit(EXIT_FAILURE);
}

static cl_device_id firstDevice(void) {
  clc_error error;
  if (clc_load_opencl(&error) != CLC_OK) {
    fprintf(stderr, "error: %s\n", error.message);
    exit(EXIT_FAILURE);
  }
  enum { MaxPlatforms = 16 };
  cl_platform_id platforms[MaxPlatforms];
  cl_uint count = 0;
  check(clGetPlatformIDs(MaxPlatforms, platforms, &count), "find an OpenCL platform");
  cl_device_id device = NULL;
  cl_int code = CL_DEVICE_NOT_FOUND;
  for (cl_uint i = 0; i < count && i < MaxPlatforms && code != CL_SUCCESS; ++i)
    code = clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  check(code, "find an OpenCL device");
  return device;
}

/// The bytes around the range must stay as they were.
static bool fillMatches(const Builtins *builtins, cl_command_queue queue, cl_mem buffer,
                        cl_uint patternSize, size_t offset, size_t size) {
  static const unsigned char pattern[] = {0xa1, 0xb2, 0xc3, 0xd4};
  unsigned char expected[BufferSize], actual[BufferSize];
  memset(expected, 0x55, BufferSize);
  check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, BufferSize, expected, 0, NULL, NULL),
        "write the buffer");
  check(enqueueFill(builtins, queue, buffer, pattern, patternSize, offset, size),
        "fill the buffer");
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BufferSize, actual, 0, NULL, NULL),
        "read the buffer");

  for (size_t i = 0; i < size; ++i)
    expected[offset + i] = pattern[i % patternSize];
  bool matches = memcmp(expected, actual, BufferSize) == 0;
  if (!matches)
    fprintf(stderr, "error: wrong fill of %zu bytes at %zu with a pattern of %u\n", size, offset,
            (unsigned)patternSize);
  return matches;
}

static bool allFillsMatch(const Builtins *builtins, cl_command_queue queue, cl_mem buffer) {
  static const size_t sizes[] = {0, 1, 3, 1024, BufferSize - 17};
  int fills = 0, right = 0;
  for (cl_uint patternSize = 1; patternSize <= 4; patternSize *= 2)
    for (size_t offset = 0; offset <= 17; ++offset)
      for (size_t i = 0; i < sizeof sizes / sizeof *sizes; ++i, ++fills)
        right += fillMatches(builtins, queue, buffer, patternSize, offset, sizes[i]);
  printf("%d of %d fills equal the CPU's\n", right, fills);
  return right == fills;
}

#ifdef _WIN32
/// The runtime takes paths in UTF-8, but main gets its arguments in the local code page.
static const char *firstArgument(char **argv) {
  (void)argv;
  static char path[3 * 32768];
  int count;
  wchar_t **arguments = CommandLineToArgvW(GetCommandLineW(), &count);
  if (arguments)
    WideCharToMultiByte(CP_UTF8, 0, arguments[1], -1, path, sizeof path, NULL, NULL);
  LocalFree(arguments);
  return path;
}
#else
static const char *firstArgument(char **argv) { return argv[1]; }
#endif

int main(int argc, char **argv) {
  cl_device_id device = firstDevice();
  cl_int code;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
  check(code, "create a context");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &code);
  check(code, "create a queue");
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, BufferSize, NULL, &code);
  check(code, "create a buffer");

  Builtins builtins;
  bool succeeded = loadBuiltins(&builtins, argc > 1 ? firstArgument(argv) : NULL, context, device);
  if (succeeded) {
    char name[256] = "";
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    printf("built from %s for %s\n",
           clc_program_origin(builtins.program) == CLC_ORIGIN_SPIRV ? "SPIR-V" : "source", name);
    builtins.maxLaunchSize = 64; // So that the longer fills are split.
    succeeded = allFillsMatch(&builtins, queue, buffer);
  }

  releaseBuiltins(&builtins);
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
