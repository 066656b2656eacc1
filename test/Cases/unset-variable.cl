// Only the first four work-items write, although the others compute with a variable that was never
// set.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 16 | FileCheck %s
// CHECK: arg0: 1073741824 1073741824 1073741824 1073741824 0 0 0 0 0 0 0 0 0 0 0 0{{$}}

kernel void k(global int *o) {
  global float *v = (global float *)o;
  uint me = get_global_id(0);
  bool on = me < 4 + o[15];
  float x;
  if (on) x = v[me];
  x = 2.0f * x + 2.0f;
  if (on) v[me] = x;
}
