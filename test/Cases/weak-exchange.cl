// A weak compare-exchange compiles for SPIR-V 1.4, which dropped that instruction; each work-item
// adds 7.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CL2.0 --spirv-version=1.4
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 28 0 0 0{{$}}

kernel void k(global atomic_int *a) {
  int seen = 0;
  while (!atomic_compare_exchange_weak(a, &seen, seen + 7)) {}
}
