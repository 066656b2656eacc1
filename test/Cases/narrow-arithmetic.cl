// NVIDIA's assembler goes wrong on the 16-bit instructions that LLVM picks for these.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: run-case %t 4 | FileCheck %s
// CHECK: arg0: 1 2 16 15{{$}}
// RUN: clc-compile %s --emit-ptx -o %t.ptx
// RUN: not grep -E 'm(in|ax).s16|ld.param.s8[[:space:]]+%%rs' %t.ptx

__attribute__((noinline)) int ones(char c) { return popcount((ushort)c); }

kernel void k(global int *o) {
  if (get_global_id(0)) return;
  volatile global int *in = o;
  in[0] = 0x18000;
  in[1] = 0x7fff0000;
  short low = in[0], zero = in[1];
  o[0] = max(low, zero) == 0 ? 1 : 3;
  o[1] = min(zero, (short)9) + 2;
  o[2] = ones(-1);
  o[3] = ones(zero - 2);
}
