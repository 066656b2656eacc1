// Generic pointers at program scope may start in the middle of an array, and change later.
// PoCL 7.1 crashes on them.
// REQUIRES: intel-runtime
// RUN: compile-each-level %t %s -cl-std=CL2.0
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: %{on-intel-runtime} run-each-level %t k 'int[2]' --options=-cl-std=CL2.0 | FileCheck %s
// CHECK: arg0: 30 20{{$}}

global int table[3] = {10, 20, 30};
int *global volatile last = &table[2];
int *global volatile ends[2] = {&table[2], &table[1]};
kernel void k(global int *o) {
  if (get_global_id(0)) return;
  o[1] = *ends[1 + o[0]];
  o[0] = *last;
}
