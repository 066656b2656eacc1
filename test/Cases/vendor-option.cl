// Build options meant for a vendor's driver do not stop the compile.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-nv-verbose -cl-intel-greater-than-4GB-buffer-required
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 1 | FileCheck %s
// CHECK: arg0: 1{{$}}

kernel void k(global int *o) {
  if (get_global_id(0)) return;
  int z = o[0];  // zero, which the compiler cannot know
  o[0] = z + 1;  // 1
}
