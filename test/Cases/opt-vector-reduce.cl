// Compiles to valid SPIR-V that stores the sum and the xor of the eight lanes.
// RUN: compile-each-level %t %s
// RUN: after-full-optimizer %s 'llvm.vector.reduce' lower-intrinsics
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t fold8 'uint8[1]:1,2,4,8,16,32,64,65' 'uint2[1]' \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg1: 192 62{{$}}

kernel void fold8(global const uint8 *in, global uint2 *out) {
  size_t g = get_global_id(0);
  uint8 v = in[g];
  out[g].x = v.s0 + v.s1 + v.s2 + v.s3 + v.s4 + v.s5 + v.s6 + v.s7;
  out[g].y = v.s0 ^ v.s1 ^ v.s2 ^ v.s3 ^ v.s4 ^ v.s5 ^ v.s6 ^ v.s7;
}
