// The error names the extension that the call needs.
// RUN: exits 1 clc-compile %s -cl-std=CL3.0 -o %t.spv | FileCheck %s
// CHECK: float-min-without-extension.cl:{{[0-9]+:[0-9]+}}: error:
// CHECK-SAME: 'k' calls atomic_fetch_min_explicit {{.*}} needs cl_ext_float_atomics

kernel void k(global atomic_float *a) {
  atomic_fetch_min_explicit(a, 2.0f, memory_order_relaxed, memory_scope_work_group);
}
