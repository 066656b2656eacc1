// What comes in with code written for C.
// REQUIRES: spirv-runtime
// RUN: compile-each-level %t %s
// RUN: run-each-level %t k 'int[]:0,0,0,0,0,0,0,1,2,3' float:2.5 ulong:80 | FileCheck %s
// CHECK: arg0: 3 2 5 4 121 2 68 1 1 2{{$}}
// RUN: run-each-level %t math 'float[]:0.5,8,0,0' 'double[]:0.5' | FileCheck %s --check-prefix=MATH
// MATH: arg0: 0.520{{[0-9]+}} 2 -0.5 3{{$}}
// MATH: arg1: 0.5204998778{{[0-9]+$}}
// RUN: exits 1 clc-compile %s -DSTRLEN -o %t.spv | FileCheck %s --check-prefix=STRLEN
// STRLEN: c-library-builtins.cl:[[#@LINE+13]]:{{[0-9]+}}: error: this calls 'strlen' of the C library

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
#ifdef STRLEN
  out[0] = __builtin_strlen((char *)&bits);
#endif
}

kernel void scale(global float *data) { *data *= 0.5L; }

kernel void math(global float *x, global double *y) {
  int quotient;
  x[2] = __builtin_remquof(x[1] + 0.5f, 3, &quotient);
  __builtin_modff(quotient + 0.5f, x + 3);
  float whole;
  x[2] += __builtin_modff(2, &whole);
  x[0] = __builtin_erff(x[0]);
  x[1] = __builtin_cbrtf(x[1]);
  *y = __builtin_erf(*y);
}
