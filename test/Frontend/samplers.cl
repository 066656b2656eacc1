// A sampler without a filter is the nearest one, and a constant one can go to a helper.
// REQUIRES: image-runtime
// RUN: compile-each-level %t %s -w
// RUN: compile-each-level %t %s -w --whole-program
// RUN: run-each-level %t k 'float[2]' image:2x1:float:1,0,0,0,3,0,0,0 | FileCheck %s
// CHECK: arg0: 3 2{{$}}

constant sampler_t plain = CLK_ADDRESS_CLAMP_TO_EDGE;
constant sampler_t smooth = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

float between(read_only image2d_t image, sampler_t sampler) {
  return read_imagef(image, sampler, (float2)(1.0f, 0.5f)).x;
}

kernel void k(global float *out, read_only image2d_t image) {
  out[0] = between(image, plain);
  out[1] = between(image, smooth);
}
