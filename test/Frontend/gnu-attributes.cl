// Attributes of GNU C that SPIR-V has no room for.
// RUN: compile-each-level %t %s
// RUN: %if spirv-runtime %{ run-each-level %t k 'int[]:10' | FileCheck %s %}
// CHECK: arg0: 16

int next(int x) { return x + 1; }
int successor(int) __attribute__((alias("next")));
__attribute__((used)) static int kept(int x) { return x; }
__attribute__((weak)) int replaceable(int x) { return x; }
__attribute__((annotate("function"))) int annotated(int x) {
  __attribute__((annotate("variable"))) int copy = x;
  return copy;
}

kernel void k(global int *out) { *out = successor(*out) + annotated(2) + replaceable(3); }
