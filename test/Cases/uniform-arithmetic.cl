// The Khronos work-group product and bitwise reductions compile.
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: no-imports %t.O0.spv %t.O2.spv

kernel void k(global int *o) { o[0] = work_group_reduce_mul(o[1]) + work_group_reduce_xor(o[2]); }
