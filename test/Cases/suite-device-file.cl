// The conformance suite's device file lists no OpenCL C features, so their absence says nothing:
// this compiles.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CL3.0 --device %S/Inputs/suite-device-file.txt
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 1 | FileCheck %s
// CHECK: arg0: 5{{$}}

void put(int *p) { *p = 5; }
kernel void k(global int *out) { put(out); }
