// A comparison of two addresses is a constant, and the optimiser orders its result as one bit.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -w -cl-std=CL2.0
// RUN: run-case %t 1 | FileCheck %s
// CHECK: arg0: 7{{$}}

global int first[2], second[2];

kernel void k(global int *o) {
  int *a = &first[1], *b = &second[1];
  o[0] = (uint)(a == b) > (uint)(&first[1] == (int *)&second) ? 5 : 7;
  o[0] += (uchar)((void *)&first[1] == (void *)&second[0]) > (o[0] == 3);
}
