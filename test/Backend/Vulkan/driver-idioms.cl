// NVIDIA's driver 580 gets these wrong unless they are hidden from it.
// REQUIRES: vulkan
// RUN: clc-compile %s -o %t.spv
// RUN: %{on-vulkan} run-kernel %t.spv k 'long[]:0x700000002,0x100000005,-3,0x8000,0,0,0,0,0,0,0,0' | FileCheck %s
// CHECK: arg0: 25769803773 -6442450944 0 -32768 -13057 30 -1 7 30064771073 0 9 117441024{{$}}

constant int table[] = {30, 10, 20};

kernel void k(global long *all) {
  ulong a = all[0], b = all[1];
  int small = all[2];
  short lowest = *(global short *)(all + 3);
  int first[4] = {1, 2, 3, 4}, second[4] = {5, 6, 7, 8};
  int *chosen = small < 0 ? first : second;
  chosen[0] = 7;
  all[0] = a > b ? a - b : 0;
  all[1] = (long)small << 31;
  all[2] = (uint)(a & 1) * 96;
  all[3] = (short)-lowest;
  all[4] = as_short(as_uchar2((short)(small - 49)).s10);
  all[5] = table[a % 3];
  all[6] = (small > lowest + 40000) - (small < lowest + 40000);
  all[7] = first[0] + second[b & 3] - 6;
  all[8] = sub_sat(a, 1ul);
  all[9] = (long)(b << 31) > 0;
  all[10] = ((b & 0xff) > 200 | (uint)b) & (uint)b < 6 ? 9 : 4;
  all[11] = as_long(as_uchar8(a).s10345677);
}
