// Each class of register, several results, and operands that are read and written.
// NOT AS VULKAN.
// REQUIRES: ptxas
// RUN: assembles %t %s
// RUN: FileCheck %s < %t.O2.ptx
// CHECK: prmt.b32 %r{{[0-9]+}}, %r{{[0-9]+}}, %r{{[0-9]+}}, 4660;
// CHECK: mov.b64 {%r{{[0-9]+}}, %r{{[0-9]+}}}, %rd
// CHECK: add.u64 [[SUM:%rd[0-9]+]], [[SUM]], 5;
// RUN: exits 1 clc-compile %s -o %t.spv | grep 'inline-assembly.cl:.*error: .*asm'

// An instruction that the target lacks is an error.
// RUN: exits 1 clc-compile %s -DLATER --emit-ptx -o %t.ptx \
// RUN:   | grep "inline-assembly.cl:[0-9].*error: .*'dp4a.u32.u32' needs --ptx-target=sm_61, but the PTX is for sm_50"
// RUN: clc-compile %s -DLATER --for 'nvidia --ptx-target=sm_61' --no-generic -o %t.clpack
// RUN: %{on-ptx} run-pack %t.clpack build run k 8 | FileCheck %s --check-prefix=VALUES
// VALUES: PTX
// VALUES: 33752069 2 3 12 3 7 0 10

kernel void k(global long *out) {
  if (get_global_id(0))
    return;
  uint zero = get_global_offset(0), mixed, low, high;
  __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(mixed) : "r"(0x04030201 + zero), "r"(5 + zero), "n"(0x1234));
  out[0] = mixed;
  __asm__ volatile("mov.b64 {%0, %1}, %2;" : "=r"(low), "=r"(high) : "l"(0x300000002ul + zero));
  out[1] = low;
  out[2] = high;
  ulong sum = 7 + zero;
  __asm__ volatile("add.u64 %0, %0, 5;" : "+l"(sum));
  out[3] = sum;
  float number = 1.5f + zero;
  __asm__("add.f32 %0, %0, %0;" : "+f"(number));
  out[4] = number;
  ushort small;
  __asm__("ld.global.u16 %0, [%1];" : "=h"(small) : "l"(out + 1) : "memory");
  out[5] = small + 5;
  __asm__("mov.u32 %0, %%laneid;" : "=r"(low));
  out[6] = low;
#ifdef LATER
  __asm__("dp4a.u32.u32 %0, %1, %2, 0;" : "=r"(low) : "r"(0x04030201 + zero), "r"(0x01010101));
  out[7] = low;
#endif
}
