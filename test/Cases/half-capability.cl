// Compiles to valid SPIR-V that declares the Float16 capability, because it does arithmetic on
// half.
// RUN: compile-each-level %t %s
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// CHECK: OpCapability Float16{{$}}

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void square_h(global half *v) {
  size_t g = get_global_id(0);
  v[g] = v[g] * v[g + 1];
}
