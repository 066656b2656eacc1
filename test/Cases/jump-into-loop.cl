// A jump into the middle of a loop, taken by one work-item of two.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 2 | FileCheck %s
// CHECK: arg0: 321 3210{{$}}

kernel void k(global int *o) {
  int me = get_global_id(0), digit = 3 + o[me], sum = 0;
  if (me) goto second;
first:
  if (digit < 1 - me) goto end;
  sum = sum * 10 + digit--;
second:
  if (digit < 1 - me) goto end;
  sum = sum * 10 + digit--;
  goto first;
end:
  o[me] = sum;
}
