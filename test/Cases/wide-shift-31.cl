// An int that is widened and shifted by 31 keeps its sign.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 1 2 3 4{{$}}

kernel void k(global int *out) {
  int i = get_global_id(0);
  int x = out[i] + i + 1;
  volatile long q = (long)x * 2147483648L;
  out[i] = q >> 31;
}
