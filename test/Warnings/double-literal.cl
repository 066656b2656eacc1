// RUN: python3 %S/Inputs/expect.py double-literal %s -Wdouble-literal
// RUN: python3 %S/Inputs/expect.py double-literal %s -Wall -O0
// RUN: python3 %S/Inputs/expect.py double-literal %s -Wall -cl-std=CLC++
// RUN: clc-compile %s -Wall -o %t.spv 2>&1 | FileCheck %s
// RUN: clc-compile %s -o %t.spv 2>&1 | count 0
// RUN: clc-compile %s -Wall -cl-single-precision-constant -o %t.spv 2>&1 | count 0

// CHECK: [[@LINE+3]]:17: warning: this literal is a double, {{.*}} cl_khr_fp64; {{.*}} suffix f [
// CHECK: [[@LINE+3]]:17: warning: {{.*}} suffix _F [
kernel void brings(global float *v, global int *n) {
  v[0] = v[0] * 0.1;  // warns
  v[1] = v[1] * M_PI; // warns
  v[2] *= 0.3;        // warns
  if (v[3] < 1e-3)    // warns
    v[4] = exp(-0.5 * v[4] + 0.25); // warns
  n[0] = n[0] * 1.5;                // warns
  n[1] = convert_int(v[5] + 0.5);   // warns
  v[6] = n[2] ? 0.1 : v[6];         // warns
}

static float helper(float x) {
  return x / 3.0; // warns
}
kernel void calls(global float *v) { v[0] = helper(v[1]) + helper(v[2]); }

// None of the rest may warn.

kernel void staysFloat(global float *v, global float4 *w) {
  float factor = 0.1;
  v[0] = v[0] * 0.1f * factor * (float)0.2 * (float)(1.0 / 3.0) * M_PI_F;
  v[1] = 2.0 * 0.3;
  w[0] = w[0] * (float4)(0.5);
}

kernel void meansDouble(global float *v, global double *d, double scale) {
  d[0] = v[0] * 0.1;
  v[1] = d[1] * 0.1;
  v[2] = (double)v[2] * 0.1;
  v[3] = *d * 0.1 + scale;
  v[4] = convert_double(v[4]) * 0.1;
  double sum = 0.0;
  sum += v[5] * 0.1;
  v[5] = sum;
}

static inline __attribute__((unused)) float neverCalled(float x) { return x * 0.1; }
