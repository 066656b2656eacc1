// The harness itself: each form of argument reaches a kernel that is built from source.
// NOT AS VULKAN, whose driver in the tests builds no source.
// REQUIRES: spirv-runtime
// RUN: run-kernel %s k --global 2 --options=-DBIAS=10 'int[]:1,2' char:1/float4:0.5/int:2 \
// RUN:   local:8 image:2x1:float:iota sampler:nearest 'float4[2]' null | FileCheck %s
// CHECK:      arg0: 15 16
// CHECK-NEXT: arg3: 0 1 2 3 4 5 6 7
// CHECK-NEXT: arg5: 0.5 1.5 2.5 3.5 4.5 5.5 6.5 7.5

typedef struct {
  char a;
  float4 b;
  int c;
} Params;

kernel void k(global int *sums, Params p, local int *scratch, read_only image2d_t image,
              sampler_t sampler, global float4 *pixels, global int *absent) {
  int i = get_global_id(0);
  scratch[get_local_id(0)] = BIAS;
  sums[i] += p.a + p.c + scratch[get_local_id(0)] + (absent == 0);
  pixels[i] = read_imagef(image, sampler, (int2)(i, 0)) + p.b;
}
