// Unless the counter is marked as not wrapping, the vectoriser of Intel's runtime 2026.2 runs these
// loops past their end.
// REQUIRES: intel-runtime
// RUN: clc-compile -O0 %s -o %t.O0.spv
// RUN: clc-compile -O2 %s -o %t.O2.spv
// RUN: %{on-intel-runtime} run-kernel %t.O0.spv fill,add 'int[16]:-1' 'int[1]' int:10 | FileCheck %s
// RUN: %{on-intel-runtime} run-kernel %t.O2.spv fill,add 'int[16]:-1' 'int[1]' int:10 | FileCheck %s
// CHECK: arg0: 0 1 2 3 4 5 6 7 8 9 10 -1 -1 -1 -1 -1{{$}}
// CHECK: arg1: 55{{$}}

kernel void fill(global int *out, global int *total, int last) {
  for (int i = 0; i <= last; i++)
    out[i] = i;
}

kernel void add(global int *out, global int *total, int last) {
  for (int i = 0; i <= last; i++)
    *total += i;
}
