// Each work-item has its own copy of a struct that is passed by value.
// REQUIRES: spirv-runtime
// RUN: compile-each-level %t %s
// RUN: run-each-level %t k --global 4 --local 4 'int[4]' int:1/int:10 int:0 | FileCheck %s
// CHECK: arg0: 11 12 13 14

typedef struct { int value[2]; } Pair;

kernel void k(global int *out, Pair pair, int which) {
  pair.value[which] += get_global_id(0);
  out[get_global_id(0)] = pair.value[0] + pair.value[1];
}
