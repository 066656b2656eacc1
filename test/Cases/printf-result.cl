// printf gives 0 on success, and not the number of its arguments.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 1 | FileCheck %s
// CHECK: arg0: 0{{$}}

kernel void k(global int *out) { out[0] = printf("%s%s", "", ""); }
