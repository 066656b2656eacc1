// Clang's spellings of ldexp, frexp and modf call OpenCL's functions, and its classes of floats work.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 6 | FileCheck %s
// CHECK: arg0: 24 75 4 2 1 1{{$}}

kernel void k(global int *o) {
  if (get_global_id(0)) return;
  int z = o[0], exponent;
  float whole;
  o[0] = __builtin_ldexpf(z + 3.0f, z + 3);
  o[1] = 100 * __builtin_frexpf(z + 12.0f, &exponent);
  o[2] = exponent;
  __builtin_modff(z + 2.5f, &whole);
  o[3] = whole;
  // A device may take a denormal for zero.
  o[4] = __builtin_fpclassify(9, 9, 9, 1, as_float(z + 5) == 0 ? 1 : 9, as_float(z + 5));
  o[5] = __builtin_isnormal(z + 1.0f) && !__builtin_isnormal(as_float(z + 5));
}
