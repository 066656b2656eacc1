// Compiles to valid SPIR-V 1.0, where OpSelect of vectors needs a vector condition.
// RUN: compile-each-level %t %s --spirv-version=1.0
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t k 'float4[1]:1,inf,3,4' \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg0: 0 0 0 0{{$}}
// CHECK: Version: 1.0

kernel void k(global float4 *o) { float4 v = *o; *o = all(isfinite(v.xyz)) ? v : (float4)0.0f; }
