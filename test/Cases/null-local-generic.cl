// A null local pointer that is only known at run time is null as a generic pointer too.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CL2.0
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 1 | FileCheck %s
// CHECK: arg0: 1{{$}}

kernel void k(global int *o) {
  local int cell;
  local int *volatile choices[2] = {0, &cell};
  int *volatile generic_pointer = choices[o[0]];
  o[0] = generic_pointer == 0;
}
