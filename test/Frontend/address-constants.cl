// Program-scope initialisers that hold addresses.
// REQUIRES: intel-runtime
// RUN: compile-each-level %t %s -cl-std=CL2.0
// RUN: %{on-intel-runtime} run-each-level %t k 'long[5]' int:1 | FileCheck %s
// CHECK: arg0: 8 42 3 4 2{{$}}

constant int table[4] = {1, 2, 3, 4};
constant int *constant inner[] = {table + 2, &table[3]};
constant int *global slots[4];
constant long third = (long)&table[2];

typedef struct { int count; } Counter;
Counter *global counter = &(Counter){41};

kernel void k(global long *out, int one) {
  out[0] = third - (long)table;
  out[1] = ++counter->count;
  out[2] = *inner[0];
  out[3] = *inner[one];
  slots[one] = table + one;
  out[4] = slots[one + 1] ? 0 : *slots[1];
}
