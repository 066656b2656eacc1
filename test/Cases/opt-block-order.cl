// Compiles to valid SPIR-V in which each block follows its dominator.
// RUN: compile-each-level %t %s
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t seek 'int[100]:iota' 'int[2]' int:1 int:42 \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg1: 43 0{{$}}

kernel void seek(global const int *m, global int *at, int rows, int want) {
  int hits = 0;
  for (int r = 0; r < rows; ++r) {
    for (int k = 0; k < 100; ++k) { if (m[r * 100 + k] == want) at[hits++] = k; }
    at[r] += hits;
  }
}
