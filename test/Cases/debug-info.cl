// Compiles to valid SPIR-V that carries line information for both functions.
// RUN: compile-each-level %t %s -g
// RUN: spirv-dis %t.O0.spv | FileCheck %s
// CHECK-DAG: OpLine {{%[0-9]+}} [[#@LINE+4]]
// CHECK-DAG: OpLine {{%[0-9]+}} [[#@LINE+6]]

typedef struct { float lo, hi; } Range;
static float fit(float x, Range r) { return clamp(x, r.lo, r.hi); }
kernel void limit(global float *v, Range r) {
  size_t g = get_global_id(0);
  v[g] = fit(v[g], r);
}
