// LLVM's code generator counts this loop's rounds with a product of two single bits.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: run-case %t 8 | FileCheck %s
// CHECK: arg0: 0 3 2 3 12 5 18 7{{$}}

kernel void k(global int *o) {
  int id = get_global_id(0);
  volatile global int *own = o + id;
  ulong sum = id, seen = 0;
  short rounds = (short)((uint)(char)(*own + 100) % ((id & 63u) + 2) % 2u) + 1;
#pragma nounroll
  while (rounds-- > 0) {
    switch ((*own + id) % 5) {
    case 1:
    case 4:
      o[id] = sum;
      sum *= 3;
      break;
    case 0:
      seen |= rounds;
    }
  }
  *own = sum + seen;
}
