// Lines need no extension; types and variables do.
// RUN: compile-each-level %t %s -g
// RUN: spirv-dis %t.O2.spv | FileCheck %s --implicit-check-not=DebugInfo
// RUN: %if spirv-runtime %{ run-each-level %t k 'int[]:20' | FileCheck %s --check-prefix=VALUE %}
// RUN: compile-each-level %t %s -g -cl-ext=+cl_khr_spirv_extended_debug_info
// RUN: spirv-dis %t.O0.spv | FileCheck %s --check-prefixes=CHECK,FULL
// FULL: OpExtInstImport "OpenCL.DebugInfo.100"
// CHECK: [[FILE:%[0-9]+]] = OpString "{{.*}}debug-info.cl"
// FULL: DebugLocalVariable
// VALUE: arg0: 41

kernel void k(global int *out) {
  int doubled = *out * 2;
  // CHECK: OpLine [[FILE]] [[@LINE+1]]
  *out = doubled + 1;
}

kernel void wide(global float16 *out, uchar8 bytes) {
  float16 sum = *out;
#line 1 "generated.cl"
  if (bytes.s7) {
    float8 part = convert_float8(bytes);
    sum.lo += part;
  }
  *out = sum;
}
