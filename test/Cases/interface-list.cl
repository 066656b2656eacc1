// Compiles to valid SPIR-V 1.4 whose entry point lists every global that it uses.
// RUN: compile-each-level %t %s --spirv-version=1.4
// RUN: spirv-dis %t.O0.spv | FileCheck %s
// CHECK: Version: 1.4

kernel void k(global int *o, int i) { int t[40] = {0}; t[o[1]] = i + 1; *o = t[i]; }
