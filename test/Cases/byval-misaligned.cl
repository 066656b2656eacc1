// A struct of four chars at an odd offset is passed by value, with no load of a misaligned word.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 10 14 18 22{{$}}

typedef struct { uchar c[4]; } Four;
typedef struct { uchar tag; Four four; } Tagged;
__attribute__((noinline)) int sum(Four f, int first) {
  int total = 0;
  for (int j = 0; j < 4; ++j)
    total += f.c[(j + first) & 3];
  return total;
}
kernel void k(global int *out) {
  int i = get_global_id(0);
  Tagged t[4];
  for (int n = 0; n < 4; ++n) {
    t[n].tag = n;
    for (int j = 0; j < 4; ++j)
      t[n].four.c[j] = n + j + 1;
  }
  out[i] = sum(t[i + out[i]].four, out[i]);
}
