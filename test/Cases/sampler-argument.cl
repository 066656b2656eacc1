// Compiles to valid SPIR-V although a sampler is passed on to a helper.
// RUN: compile-each-level %t %s
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t k 'float4[1]' image:1x1:float:1,2,3,4 sampler:nearest \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg0: 1 2 3 4{{$}}

float4 get(read_only image2d_t i, sampler_t s) { return read_imagef(i, s, (float2)(0, 0)); }
kernel void k(global float4 *o, read_only image2d_t i, sampler_t s) { *o = get(i, s); }
