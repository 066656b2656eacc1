// Compiles to valid SPIR-V with no OpSelect or OpPhi of an image or a sampler.
// RUN: compile-each-level %t %s
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// CHECK-NOT: {{OpSelect|OpPhi}} %{{[0-9]+}}

constant sampler_t sharp = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST | CLK_NORMALIZED_COORDS_FALSE;
constant sampler_t soft = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR | CLK_NORMALIZED_COORDS_FALSE;
kernel void pick(read_only image2d_t day, read_only image2d_t night, global float4 *out, int dark) {
  float2 at = (float2)(get_global_id(0), 0.5f);
  float4 t;
  if (dark) t = read_imagef(night, soft, at);
  else t = read_imagef(day, sharp, at);
  out[get_global_id(0)] = t;
}
