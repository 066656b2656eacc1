// Compiles to valid SPIR-V that splits an index into row and column.
// RUN: compile-each-level %t %s
// RUN: after-full-optimizer %s '= freeze' lower-intrinsics
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t unflatten 'int[]:17' 'int2[1]' int:5 \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg1: 3 2{{$}}

kernel void unflatten(global const int *flat, global int2 *cell, int width) {
  size_t g = get_global_id(0);
  int f = flat[g];
  cell[g] = (int2)(f / width, f % width);
}
