// __opencl_atomic and __atomic builtins become atomic instructions, not calls of a library that no
// driver has.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CL2.0
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 4 8 0 0{{$}}

kernel void k(global int *o) {
  __opencl_atomic_fetch_add((global atomic_int *)o, 1, memory_order_relaxed, memory_scope_device);
  __atomic_fetch_add(o + 1, 2, __ATOMIC_RELAXED);
}
