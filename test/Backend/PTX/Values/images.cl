// Textures with a sampler of each origin or none, and a surface that is read and written.
// REQUIRES: gpu, ptxas
// RUN: assembles %t %s -cl-std=CL3.0
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: %{run} k 'float[6]' image:2x2:float:iota sampler:linear image:2x1:short:1,-2,3,4,5,-6,7,8 \
// RUN:   | FileCheck %s
// CHECK: arg0: 12 6 0 4 2 4318{{$}}
// CHECK: arg3: 6 -5 8 9 5 -6 7 8{{$}}

constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t repeated = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

__attribute__((noinline)) float red(image2d_t image, sampler_t sampler, float x, float y) {
  return read_imagef(image, sampler, (float2)(x, y)).x;
}

kernel void k(global float *out, image2d_t in, sampler_t linear, read_write image2d_t both) {
  *out++ = read_imagef(in, (int2)(1, 1)).x;
  *out++ = red(in, linear, 1, 1);
  *out++ = red(in, border, 5, 1);
  *out++ = red(in, repeated, 1.75f, 0.25f);
  *out++ = get_image_width(both) * get_image_height(both);
  *out++ = get_image_channel_data_type(in);
  write_imagei(both, (int2)(0, 0), read_imagei(both, (int2)(1, 0)) + 1);
}
