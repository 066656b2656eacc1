// NVIDIA's driver 580 gets these choices between constants wrong unless they are hidden from it.
// REQUIRES: vulkan
// RUN: clc-compile %s -o %t.spv
// RUN: %{on-vulkan} run-kernel %t.spv k 'long[]:-0x8000000000000000,0,0' | FileCheck %s
// CHECK: arg0: -9223372036854775806 2147483648 2147483648{{$}}

kernel void k(global long *all) {
  long low = all[0];
  low = low < -1 ? low + 1 : 0;
  all[0] = low < -1 ? low + 1 : 0;
  all[1] = as_uint(all[1] ? -1 : ceil(-0.5f));
  all[2] = as_uint(-(all[2] ? -1 : round(0.1f)));
}
