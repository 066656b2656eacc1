// An initializer that mixes a run-time value with more than 16 constant bytes gives 104.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 1 | FileCheck %s
// CHECK: arg0: 104{{$}}

typedef struct { int n; char t[20]; } S;
kernel void k(global int *out) {
  S s = {out[0] + 100, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20}};
  out[0] = s.t[out[0] + 3] + s.n;
}
