// Compiles to valid SPIR-V in which the sum is defined before it is used.
// RUN: compile-each-level %t %s

kernel void k(global float *o, global const float *a, int n) { float s = 0; for (int i = 0; i < n; i++) s += a[i]; *o = s * 3; }
