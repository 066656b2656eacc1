// Arrays of narrow elements are accessed as vectors, though they ask for no such alignment.
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: %{on-ptx} run-each-level %t k --global 2 --local 2 'int[2]' 'int[1]' | FileCheck %s
// CHECK: arg0: 1111 1015{{$}}

constant char odd[3] = {10, 20, 30};
constant uint table[8] = {1, 2, 3, 4, 5, 6, 7, 8};

kernel void k(global int *out, global int *zero) {
  int item = get_local_id(0);
  uint words[8];
  local uint tile[8];
  for (int i = 0; i < 2 + *zero; ++i)
    ((uint4 *)words)[i] = ((constant uint4 *)table)[i];
  ((local uint4 *)tile)[item] = 1000 + 100 * item;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[item] = words[4 * item] + tile[7 - 4 * item] + odd[*zero];
}
