// The constant parts of initialisers lie in tables that Clang puts in no usable address space.
// REQUIRES: spirv-runtime
// RUN: compile-each-level %t %s
// RUN: run-each-level %t k 'int[4]' int:1 | FileCheck %s
// RUN: compile-each-level %t %s --whole-program --address-bits=32
// RUN: spirv-dis %t.O0.spv | FileCheck %s --check-prefix=SPACES
// CHECK: arg0: 9 101 12 6{{$}}
// SPACES-NOT: OpVariable {{.*}} CrossWorkgroup

typedef struct { int *self; int values[8]; } Pair;

kernel void k(global int *out, int one) {
  int rows[3][8] = {{1, 2, 3, 4, 5, 6, 7, 8}, {one + 100}, {8, 7, 6, 5, 4, 3, 2, 1}};
  out[0] = rows[0][one] + rows[2][one];
  out[1] = rows[one][0];
  Pair pair = {&one, {10, 11, 12, 13, 14, 15, 16, 17}};
  out[2] = pair.values[one] + *pair.self;
  out[3] = ((int[]){5, 6, 7, 8, 9, 10, 11, 12, 13})[one];
}
