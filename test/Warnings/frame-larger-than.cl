// RUN: python3 %S/Inputs/expect.py frame-larger-than %s -Wframe-larger-than=1024
// RUN: clc-compile %s -Wframe-larger-than=1024 -o %t.spv 2>&1 | FileCheck %s
// RUN: clc-compile %s -Wall -o %t.spv 2>&1 | count 0
// RUN: clc-compile %s -Wframe-larger-than=16384 -o %t.spv 2>&1 | count 0
// RUN: exits 2 clc-compile %s -Wframe-larger-than=1k | grep "takes a number of bytes, not '1k'"

// The warning and reflection count alike, in a module and in a stripped container.
// RUN: clc-compile %s --strip -o %t.clpack
// RUN: for file in %t.spv %t.clpack; do clc-reflect --json $file \
// RUN:   | jq -c '[.kernels[].private_memory_size]' | grep -Fx '[16384,1200,1024,0,0]' || exit; done
// RUN: clc-reflect %t.clpack --kernel large | grep -x '  private memory 16384 bytes'

#define USE(count)                                                                                 \
  int table[count];                                                                                \
  for (int i = 0; i < count; ++i)                                                                  \
    table[v[i]] = i;                                                                               \
  v[0] = table[v[0]]

// CHECK: [[@LINE+2]]:13: warning: 'large' needs 16384 bytes of private memory, more than the limit of 1024
// CHECK: [[@LINE+2]]:9: note: 'row' has 16384 bytes
kernel void large(global int *v) { // warns
  float row[4096];
  for (int i = 0; i < 4096; ++i)
    row[v[i]] = i;
  v[0] = row[v[0]];
}

__attribute__((noinline)) static void small(global int *v) { USE(50); }
__attribute__((noinline)) static void medium(global int *v) { USE(200); }

// CHECK: warning: 'deep' needs 1200 bytes
kernel void deep(global int *v) { // warns
  USE(100);
  small(v);
  medium(v);
}

// Calls that follow each other share their memory, and the limit itself is allowed.
kernel void wide(global int *v) {
  USE(56);
  medium(v);
  small(v);
  medium(v);
}

kernel void optimizedAway(global int *v) {
  int table[4096];
  table[7] = v[0];
  v[1] = table[7];
}

kernel void notPrivate(global int *v) {
  local int table[4096];
  table[v[0]] = 1;
  v[0] = table[v[1]];
}
