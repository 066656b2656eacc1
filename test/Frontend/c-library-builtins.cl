// What comes in with code written for C.
// REQUIRES: spirv-runtime
// RUN: compile-each-level %t %s
// RUN: run-each-level %t k 'int[]:0,0,0,0,0,0,0,1,2,3' float:2.5 ulong:80 | FileCheck %s
// CHECK: arg0: 3 2 5 4 121 2 68 1 1 2{{$}}
// RUN: exits 1 clc-compile %s -DERF --whole-program -o %t.spv | FileCheck %s --check-prefix=ERF
// ERF: c-library-builtins.cl: error: undefined symbol 'erff'

kernel void k(global int *out, float x, ulong bits) {
  out[0] = __builtin_lroundf(x);
  out[1] = __builtin_lrintf(x);
  out[2] = __builtin_canonicalizef(x) * (float)2.0L;
  out[3] = __builtin_ctzll(bits);
  out[4] = __builtin_clzll(bits);
  out[5] = __builtin_popcountll(bits);
  out[6] = __builtin_ctzll((unsigned long long)bits << 64);
  if (bits)
    __builtin_memmove(out + 8, out + 7, 2 * sizeof(int));
#ifdef ERF
  out[0] = __builtin_erff(x);
#endif
}

kernel void scale(global float *data) { *data *= 0.5L; }
