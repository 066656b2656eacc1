// Work-items that each store one byte of the same local words don't undo each other.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: on-two-runtimes run-each-level %t k --global 8 --local 8 'int[8]' | FileCheck %s
// CHECK: arg0: 67305985 134678021 67305985 134678021 67305985 134678021 67305985 134678021{{$}}

kernel __attribute__((reqd_work_group_size(8, 1, 1))) void k(global int *o) {
  local int words[2];
  int me = get_local_id(0);
  ((local uchar *)words)[me] = me + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  o[me] = words[me % 2];
}
