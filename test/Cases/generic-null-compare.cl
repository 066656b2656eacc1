// Null pointers of two address spaces are equal once both are generic.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CL2.0
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 1 | FileCheck %s
// CHECK: arg0: 1{{$}}

kernel void k(global int *out) {
  local int *l = 0;
  global int *g = 0;
  int *p = l;
  out[0] = g == p;
}
