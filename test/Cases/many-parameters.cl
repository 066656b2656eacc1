// A function may have more parameters than SPIR-V allows. A kernel gets an error with the limit.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: run-case %t 1 | FileCheck %s
// CHECK: arg0: 256{{$}}
// RUN: exits 1 clc-compile %s -DKERNEL -o %t.spv | FileCheck %s --check-prefix=KERNEL
// KERNEL: many-parameters.cl:{{[0-9]+:[0-9]+}}: error: 'wide' has 256 parameters; the limit in SPIR-V is 255

#define P4(n) int n##0, int n##1, int n##2, int n##3
#define P16(n) P4(n##0), P4(n##1), P4(n##2), P4(n##3)
#define P64(n) P16(n##0), P16(n##1), P16(n##2), P16(n##3)
#define V16 v, v, v, v, v, v, v, v, v, v, v, v, v, v, v, v
#define V64 V16, V16, V16, V16
__attribute__((noinline)) int f(P64(a), P64(b), P64(c), P64(d)) { return a000 + d333; }
kernel void k(global int *out) { int v = out[0] + 128; out[0] = f(V64, V64, V64, V64); }
#ifdef KERNEL
kernel void wide(P64(a), P64(b), P64(c), P64(d)) {}
#endif
