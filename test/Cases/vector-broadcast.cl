// A broadcast of a vector of doubles from a lane chosen at run time gives every work-item 3.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CL2.0
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 3 3 3 3{{$}}

kernel void k(global int *o) {
  double2 mine = (double2)(2, 3) + 2.0 * get_sub_group_local_id();
  o[get_global_id(0)] = sub_group_non_uniform_broadcast(mine, o[get_global_id(0)]).y;
}
