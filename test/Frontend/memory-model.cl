// An OpenCL 1.2 device gets atomics of the scope Device and no order, and fences of the strongest.
// RUN: clc-compile %s --device %S/../Backend/SPIRV/Inputs/opencl-1.2.txt -o - | spirv-dis | FileCheck %s
// CHECK: OpAtomicIAdd %uint %{{.+}} %uint_1 %uint_{{(0|512|896)}} %uint_5
// CHECK: OpMemoryBarrier %uint_2 %uint_528
// CHECK: OpControlBarrier %uint_2 %uint_2 %uint_272

kernel void k(global int *x) {
  atomic_add(x, 5);
  read_mem_fence(CLK_GLOBAL_MEM_FENCE);
  barrier(CLK_LOCAL_MEM_FENCE);
}
