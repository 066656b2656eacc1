// Integer dot products keep the signedness and order of their operands.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 8 | FileCheck %s
// CHECK: arg0: 40014 30 -192 -192 2147483647 -192 -192 40020{{$}}

kernel void k(global int *o) {
  if (get_global_id(0)) return;
  int z = o[0];  // zero, which the compiler cannot know
  uchar4 u = (uchar4)(200, 1, 2, z + 3); char4 s = (char4)(-1, 2, -3, z + 4);
  o[0] = dot(u, u);  // 40014
  o[1] = dot(s, s);  // 30
  o[2] = dot(u, s);  // -192
  o[3] = dot(s, u);  // -192
  o[4] = dot_acc_sat(s, s, INT_MAX - 3);  // 2147483647
  o[5] = dot_4x8packed_us_int(as_uint(u), as_uint(s));  // -192
  o[6] = dot_4x8packed_su_int(as_uint(s), as_uint(u));  // -192
  o[7] = dot_acc_sat_4x8packed_uu_uint(as_uint(u), as_uint(u), 6);  // 40020
}
