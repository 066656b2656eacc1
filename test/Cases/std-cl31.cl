// -cl-std=CL3.1 is accepted.
// RUN: compile-each-level %t %s -cl-std=CL3.1
// RUN: no-imports %t.O0.spv %t.O2.spv

kernel void k(global uint *o) { o[0] = bit_reverse(o[0]); }
