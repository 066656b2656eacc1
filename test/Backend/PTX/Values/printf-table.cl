// The strings of printf come from an array of pointers. Beside a `constant` argument, PTX allows no
// generic pointer into constant memory.
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: %{on-ptx} run-each-level %t k 'int[]:1' | FileCheck %s
// CHECK: two one

kernel void k(constant int *chosen) {
  constant char *names[] = {"one", "two", "three"};
  printf("%s %s\n", names[*chosen], names[*chosen - 1]);
}
