// Compiles to valid SPIR-V with one OpEnqueueKernel whose block captures v and n and takes local
// memory.
// RUN: compile-each-level %t %s -cl-std=CL2.0
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// CHECK: OpEnqueueKernel

kernel void parent(global int *v, int n) {
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(n),
                 ^(local void *scratch) { v[get_global_id(0)] += n; }, 64u);
}
