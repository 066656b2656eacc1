// Gives a module in which lerp1 has a body (or is inlined) and is not an unresolved import.
// RUN: compile-each-level %t %s
// RUN: spirv-dis %t.O0.spv | FileCheck %s
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t fade 'float[]:5' float:0.25 \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg0: 4{{$}}
// CHECK-NOT: "lerp1" Import

inline float lerp1(float a, float b, float t) { return a + (b - a) * t; }
kernel void fade(global float *v, float t) {
  size_t g = get_global_id(0);
  v[g] = lerp1(v[g], 1.0f, t);
}
