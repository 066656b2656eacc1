// What the benchmarks' OpenCL hosts share. Include it first.

#ifndef CLC_BENCH_HOST_H
#define CLC_BENCH_HOST_H

// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define _POSIX_C_SOURCE 200809L
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "clc-tools/runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct Host {
  cl_platform_id platform;
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
} Host;

static inline void check(int code, const char *what) {
  if (code == 0)
    return;
  fprintf(stderr, "error: %s gave %d\n", what, code);
  exit(EXIT_FAILURE);
}

static inline double readClock(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static inline Host openDevice(void) {
  Host host;
  cl_int code;
  check(clGetPlatformIDs(1, &host.platform, NULL), "clGetPlatformIDs");
  check(clGetDeviceIDs(host.platform, CL_DEVICE_TYPE_ALL, 1, &host.device, NULL), "clGetDeviceIDs");
  host.context = clCreateContext(NULL, 1, &host.device, NULL, NULL, &code);
  check(code, "clCreateContext");
  host.queue = clCreateCommandQueue(host.context, host.device, 0, &code);
  check(code, "clCreateCommandQueue");
  return host;
}

#endif
