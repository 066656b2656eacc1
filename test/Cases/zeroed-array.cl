// An array is zeroed by a copy from a constant, which must be as aligned as the copy says.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: run-case %t 2 | FileCheck %s
// CHECK: arg0: 7 0{{$}}

kernel void k(global int *o) {
  int id = get_global_id(0);
  volatile long numbers[6] = {0};
  numbers[o[id]] = 7;
  o[id] = numbers[id];
}
