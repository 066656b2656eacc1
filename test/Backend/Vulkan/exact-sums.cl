// Leave to fuse is no leave to reorder, which would lose the 1 that the sum drops.
// REQUIRES: vulkan
// NOT AS PTX and NOT AS VULKAN a second time.
// RUN: clc-compile --emit-vulkan -S %s -o - | grep NoContraction | count 3
// RUN: clc-compile %s -o %t.spv
// RUN: %{on-vulkan} run-kernel %t.spv k 'float[]:1e9,1' | FileCheck %s
// CHECK: arg0: 1e+09 -1
kernel void k(global float *x) {
  float sum = x[0] + x[1];
  x[1] = (sum - x[0]) - x[1];
}
