// A device that lists cl_ext_float_atomics and none of its feature macros, as Intel's does, has the
// functions.
// RUN: compile-each-level %t %s -cl-std=CL3.0 --device %S/Inputs/float-atomics-device.txt
// RUN: no-imports %t.O0.spv %t.O2.spv

kernel void k(global atomic_float *a) {
  atomic_fetch_add_explicit(a, 2.0f, memory_order_relaxed, memory_scope_work_group);
}
