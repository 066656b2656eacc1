// NAN is a constant expression, and a string holds the bytes of the file, here Latin-1's.
// REQUIRES: spirv-runtime
// RUN: sed 's/@/\xe9/' %s > %t.cl
// RUN: compile-each-level %t %t.cl -cl-std=CL3.0 -w
// RUN: run-each-level %t k 'int[5]' | FileCheck %s
// CHECK: arg0: 1 1 4320 2 233{{$}}

#include <clc-tools/spec_constant.h>

CLC_SPEC_CONSTANT(float, missing, 1, NAN);
constant float table[] = {NAN, 1};
constant uchar text[] = "@";

kernel void k(global int *out) {
  out[0] = isnan(table[out[0]]);
  out[1] = isnan(missing());
  out[2] = CLK_UNORM_INT_101010_2;
  out[3] = sizeof(text);
  out[4] = text[out[4]];
}
