// Compiles to valid SPIR-V that stores the sum of the numbers below n, with no 33-bit integer.
// RUN: compile-each-level %t %s
// RUN: after-full-optimizer %s 'i33' promote-odd-integers

kernel void k(global uint *o, uint n) { uint s = 0; for (uint i = 0; i < n; i++) s += i; *o = s; }
