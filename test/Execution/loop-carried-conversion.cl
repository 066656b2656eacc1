// A conversion keeps its saturation and rounding when its result is carried round a loop.
// REQUIRES: spirv-runtime
// RUN: clc-compile %s -o %t.spv
// RUN: run-kernel %t.spv k 'int[3]' float:-2.5 int:3 | FileCheck %s
// CHECK: arg0: 0 -2 127{{$}}

kernel void k(global int *out, float x, int rounds) {
  uint saturated = 7;
  int rounded = 7;
  char narrowed = 7;
  for (int i = 0; i < rounds; i++) {
    saturated = convert_uint_sat(x * saturated - 1);
    rounded = convert_int_rtn(x + rounded);
    narrowed = convert_char_sat(narrowed + 100);
  }
  out[0] = saturated;
  out[1] = rounded;
  out[2] = narrowed;
}
