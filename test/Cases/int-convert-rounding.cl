// Compiles to valid SPIR-V with no rounding mode on a conversion between integers.
// RUN: compile-each-level %t %s
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// CHECK-NOT: FPRoundingMode

kernel void k(global int *o, long x) { *o = convert_int_rte(x); }
