// A count of one forbids unrolling, also in a version of SPIR-V that has no counts.
// RUN: clc-compile %s --spirv-version=1.0 -S -o - | FileCheck %s
// CHECK: OpLoopMerge {{.*}} DontUnroll

kernel void k(global int *v, int n) {
#pragma unroll 1
  for (int i = 0; i < n; ++i)
    v[i] += i;
}
