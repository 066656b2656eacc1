// A division by zero leaves only its own lane unspecified (OpenCL C, arithmetic operators): 50 25
// 20 7.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 50 25 20 7{{$}}

kernel void k(global int *out) {
  size_t i = get_global_id(0);
  int4 divisor = (int4)(2, 4, 5, 0);
  int4 x = (int4)(100 + out[i]);
  int4 q = divisor != 0 ? x / divisor : (int4)(7);
  out[i] = i == 0 ? q.x : i == 1 ? q.y : i == 2 ? q.z : q.w;
}
