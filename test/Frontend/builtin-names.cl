// Builtins stay declared once they are called often. The program's own names still hide them.
// RUN: compile-each-level %t %s -Wall -Werror
// RUN: %if spirv-runtime %{ run-each-level %t k 'int[3]' int:5 | FileCheck %s %}
// CHECK: arg0: 3 42 7

static int step(int x);
static int step(int x) { return x + 1; }

int least(int x) { return min(min(min(x, 9), 4), min(x, 3)); }

static constant int min = 0;

kernel void k(global int *out, int x) {
  int smallest = least(x) + min;
  out[0] = smallest;
  out[1] = step(step(40));
  {
    int max = 7;
    out[2] = max;
  }
  out[2] = max(max(out[2], 1), max(2, 3));
}
