// A work-item that leaves a loop before the others keeps what it loaded there.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 3 1 4 2{{$}}

constant int next[] = {3, 4, 0, 1, 2};

kernel void k(global int *o) {
  int id = get_global_id(0), at = o[id], rounds = id + 1;
#pragma unroll 1
  do
    at = next[at];
  while (--rounds);
  o[id] = at;
}
