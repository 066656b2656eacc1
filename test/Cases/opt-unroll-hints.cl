// Compiles to valid SPIR-V in which no two loops share a merge block.
// RUN: compile-each-level %t %s
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// CHECK-COUNT-2: OpLoopMerge {{.*}} Unroll

kernel void k(global float *o, int n) {
#pragma unroll
  for (int i = 0; i < n; i++) o[i * 7] += 1.0f;
#pragma unroll
  for (int i = 0; i < n; i++) o[i * 5] *= 3.0f;
}
