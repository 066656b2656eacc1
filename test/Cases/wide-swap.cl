// Swapping two long16, or two structs of 160 bytes, exchanges them.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 8 | FileCheck %s
// CHECK: arg0: 200 215 100 115 400 439 300 339{{$}}

typedef struct { int v[40]; } Block;
kernel void k(global int *o) {
  local long16 rows[2];
  local Block blocks[2];
  int z = o[0];
  bool leads = get_global_id(0) == 0;
  if (leads) {
    for (int i = z; i < 32; i++) ((local long *)rows)[i] = 100 * (i / 16 + 1) + i % 16;
    for (int i = z; i < 80; i++) blocks[i / 40].v[i % 40] = 100 * (i / 40 + 3) + i % 40;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (leads) {
    long16 row = rows[z];
    rows[z] = rows[z + 1];
    rows[z + 1] = row;
    Block block = blocks[z];
    blocks[z] = blocks[z + 1];
    blocks[z + 1] = block;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (leads)
    vstore8((int8)(rows[0].s0, rows[0].sf, rows[1].s0, rows[1].sf,
                   blocks[0].v[0], blocks[0].v[39], blocks[1].v[0], blocks[1].v[39]), 0, o);
}
