// A generic pointer that is null or leads to local memory, by two conditions.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -w -cl-std=CL2.0
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 2 0 2 2{{$}}

kernel void k(global int *o) {
  local int cells[4];
  int id = get_global_id(0), own = o[id];
  local int *cell = cells + get_local_id(0);
  void *chosen =
      (o[id] + id & 1) && !all((long16)(o[id] + id) > (long16)2) ? (void *)cell : (void *)0;
  if (o[id] < 9) o[id] = (chosen == (void *)&own) + 2 * !chosen;
}
