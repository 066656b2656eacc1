// printf from C++ for OpenCL is the builtin, not a mangled import.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CLC++2021
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 1 | FileCheck %s
// CHECK: arg0: 2{{$}}
// CHECK: got 5

namespace log_ { template <class T> void show(T v) { printf("got %d\n", (int)v); } }
kernel void k(global int *o) {
  if (get_global_id(0)) return;
  int z = o[0];  // zero, which the compiler cannot know
  log_::show(z + 5.0f);
  o[0] = 2;  // 2
}
