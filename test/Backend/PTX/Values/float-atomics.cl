// An atomic add keeps denormals, in the operand, in memory and in the sum.
// REQUIRES: ptxas
// RUN: assembles %t %s -cl-std=CL3.0 -cl-ext=+cl_ext_float_atomics
// RUN: %{on-ptx} run-kernel %t.O2.ptx k --global 64 'uint[]:0,5,0x00800000,0,0x40000000' --hex | FileCheck %s
// CHECK: arg0: 00000040 00000005 007fffc0 42800000 40000000{{$}}

kernel void k(global atomic_float *sums) {
  atomic_fetch_add(sums, as_float(1));
  atomic_fetch_add(sums + 1, 0.0f);
  atomic_fetch_sub(sums + 2, as_float(1));
  atomic_fetch_add(sums + 3, 1.0f);
  atomic_fetch_add(sums + 4, as_float(1));
}
