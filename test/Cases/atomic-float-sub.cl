// Atomic add, subtract, min and max work on float and double.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CL3.0 -cl-ext=+cl_ext_float_atomics
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 7 | FileCheck %s
// CHECK: arg0: 10 7 8 -2 -4 -1 -6{{$}}

kernel void k(global int *o) {
  if (get_global_id(0)) return;
  int z = o[0];  // zero, which the compiler cannot know
  local atomic_float f; local atomic_double d; atomic_init(&f, 10.0f); atomic_init(&d, -4.0);
  o[0] = atomic_fetch_sub(&f, 3.0f + z);  // 10
  o[1] = atomic_fetch_add(&f, 1.0f);  // 7
  o[2] = atomic_fetch_min(&f, -2.0f);  // 8
  o[3] = atomic_load(&f);  // -2
  o[4] = atomic_fetch_max_explicit(&d, -1.0, memory_order_relaxed);  // -4
  o[5] = atomic_fetch_sub_explicit(&d, 5.0, memory_order_relaxed, memory_scope_work_group);  // -1
  o[6] = atomic_load(&d);  // -6
}
