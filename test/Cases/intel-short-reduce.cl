// Intel's reductions and broadcasts on short become OpGroup instructions, not imports.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CL2.0 -cl-ext=+cl_intel_subgroups,+cl_intel_subgroups_short
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 7 7 7 7{{$}}

kernel void k(global int *o) {
  short id = get_sub_group_local_id();
  o[get_global_id(0)] = intel_sub_group_reduce_min((short)(id - 2)) + intel_sub_group_broadcast((short)(id + 9), 0);
}
