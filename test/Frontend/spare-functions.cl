// Beside kernels, a function that none reaches stays small. In a library it is optimised in full.
// RUN: clc-compile %s -DKERNEL -S -o - | FileCheck %s --check-prefix=BESIDE
// RUN: clc-compile %s -S -o - | FileCheck %s --implicit-check-not=OpFunctionCall --check-prefix=ALONE
// BESIDE-LABEL: %used = OpFunction
// BESIDE-NOT: OpFunctionCall
// BESIDE-LABEL: %spare = OpFunction
// BESIDE: OpFunctionCall %uint %scramble
// ALONE: %spare = OpFunction

uint scramble(uint x) {
  x = (x ^ x >> 16) * 0x7feb352d;
  x = (x ^ x >> 15) * 0x846ca68b;
  x = (x ^ x >> 13) * 0x9e3779b9;
  x = (x ^ x >> 11) * 0x85ebca6b;
  return x ^ x >> 16;
}

uint used(uint x) { return scramble(x) + 1; }
uint spare(uint x) { return scramble(x) + 2; }

#ifdef KERNEL
kernel void k(global uint *data) { *data = used(*data); }
#endif
