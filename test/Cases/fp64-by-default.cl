// For a device without fp64 this gives a module with no Float64 capability, since the source names
// no double.
// RUN: compile-each-level %t %s -cl-ext=-cl_khr_fp64
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// CHECK-NOT: OpCapability Float64

kernel void dim(global float *v) {
  size_t g = get_global_id(0);
  v[g] = v[g] * 0.3 + 0.01;
}
