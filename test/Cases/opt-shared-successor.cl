// Compiles to valid SPIR-V although three switch cases reach the same block.
// RUN: compile-each-level %t %s
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t k 'int[8]:iota' int:90 int:33 \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg0: 33 1 2 3 4 5 6 7{{$}}

kernel void k(global int *o, int x, int y) { int r = y; switch (x) { case 1: case 5: case 90: break; case 7: r = o[1]; o[5] = 1; break; default: r = o[2] * y; o[7] = 2; } *o = r; }
