// Four work-items each add 1 atomically; the module builds with no options given to clBuildProgram.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 4 0 0 0{{$}}

kernel void k(global int *o) { atomic_fetch_add((global atomic_int *)o, 1); }
