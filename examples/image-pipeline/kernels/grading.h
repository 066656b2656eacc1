// Shared by the host and the kernels. A launcher checks that both lay the struct out alike.

#ifndef GRADING_H
#define GRADING_H

#ifdef __OPENCL_VERSION__
typedef float4 cl_float4;
#else
#include <CL/cl_platform.h>
#endif

typedef struct Grading {
  float lift;     // Added to each channel,
  cl_float4 gain; // after it is multiplied by this.
} Grading;

#endif
