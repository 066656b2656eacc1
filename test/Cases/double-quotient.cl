// A quotient of doubles stays correctly rounded where the optimiser narrows it to floats.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 0 0 0 0{{$}}

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global int *out) {
  int i = get_global_id(0), wrong = 0;
  for (int n = 1; n <= 1000; ++n) {
    volatile float va = out[i] + 1000 * i + n, vb = 3 + 2 * n % 97;
    float a = va, b = vb;
    volatile double exact = (double)va / (double)vb;
    wrong += (float)((double)a / (double)b) != (float)exact;
  }
  out[i] = wrong;
}
