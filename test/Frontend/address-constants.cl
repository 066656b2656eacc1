// Program-scope initialisers that hold addresses.
// REQUIRES: intel-runtime
// RUN: compile-each-level %t %s -cl-std=CL2.0
// RUN: %{on-intel-runtime} run-each-level %t k 'long[2]' | FileCheck %s
// CHECK: arg0: 8 42{{$}}

constant int table[4] = {1};
constant long third = (long)&table[2];

typedef struct { int count; } Counter;
Counter *global counter = &(Counter){41};

kernel void k(global long *out) {
  out[0] = third - (long)table;
  out[1] = ++counter->count;
}
