// Times OpenCL's frequent calls on the first device. It prints a JSON object: the seconds for one
// call of each kind, from the best of many rounds.

#include "Host.h"

enum { Rounds = 200, Calls = 50 };

typedef struct Objects {
  Host host;
  cl_program program;
  cl_kernel kernel;
  cl_mem buffer;
} Objects;

static void setArgument(const Objects *o) {
  check(clSetKernelArg(o->kernel, 0, sizeof(cl_mem), (const void *)&o->buffer), "clSetKernelArg");
}

static void launch(const Objects *o) {
  size_t one = 1;
  check(clEnqueueNDRangeKernel(o->host.queue, o->kernel, 1, NULL, &one, &one, 0, NULL, NULL),
        "clEnqueueNDRangeKernel");
}

static void makeKernel(const Objects *o) {
  check(clReleaseKernel(clCreateKernel(o->program, "count", NULL)), "clCreateKernel");
}

static double timeOne(void (*call)(const Objects *), const Objects *o) {
  double best = 1e9;
  for (int round = 0; round < Rounds; ++round) {
    double start = readClock(CLOCK_MONOTONIC);
    for (int i = 0; i < Calls; ++i)
      call(o);
    double elapsed = readClock(CLOCK_MONOTONIC) - start;
    best = elapsed < best ? elapsed : best;
    check(clFinish(o->host.queue), "clFinish");
  }
  return best / Calls;
}

int main(void) {
  const char *source = "kernel void count(global int *total) { ++*total; }";
  Objects o = {.host = openDevice()};
  o.program = clCreateProgramWithSource(o.host.context, 1, &source, NULL, NULL);
  check(clBuildProgram(o.program, 0, NULL, "", NULL, NULL), "clBuildProgram");
  o.kernel = clCreateKernel(o.program, "count", NULL);
  o.buffer = clCreateBuffer(o.host.context, CL_MEM_READ_WRITE, sizeof(cl_int), NULL, NULL);
  printf("{\"clSetKernelArg\": %g, ", timeOne(setArgument, &o));
  printf("\"clEnqueueNDRangeKernel\": %g, ", timeOne(launch, &o));
  printf("\"clCreateKernel and its release\": %g}\n", timeOne(makeKernel, &o));
  return EXIT_SUCCESS;
}
