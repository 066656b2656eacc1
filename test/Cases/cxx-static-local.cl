// A static local with a run-time initialiser is initialised once, with no call to a C++ runtime
// library.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CLC++2021
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 2 | FileCheck %s
// CHECK: arg0: 4 4{{$}}

int first(int v) { static int kept = v; return kept; }
kernel void k(global int *o) {
  if (get_global_id(0)) return;
  int z = o[0];  // zero, which the compiler cannot know
  o[0] = first(z + 4);  // 4
  o[1] = first(z + 9);  // 4
}
