// Compiles to valid SPIR-V that calls the user's own convert_to_grey and atomic_bump, which are not
// builtins.
// RUN: compile-each-level %t %s
// RUN: spirv-dis %t.O0.spv | FileCheck %s
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t grey 'float4[1]:4,8,0,0' 'float[2]' 'int[]:1' \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg1: 0 7{{$}}
// CHECK-DAG: OpFunctionCall %float
// CHECK-DAG: "_Z15convert_to_greyDv4_f" Export

__attribute__((overloadable)) float convert_to_grey(float4 c) { return 0.25f * c.x + 0.75f * c.y; }
__attribute__((overloadable)) int atomic_bump(global int *p) { return atomic_add(p, 2); }
kernel void grey(global const float4 *in, global float *out, global int *n) {
  out[atomic_bump(n)] = convert_to_grey(in[get_global_id(0)]);
}
