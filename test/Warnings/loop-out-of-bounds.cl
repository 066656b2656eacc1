// RUN: python3 %S/Inputs/expect.py loop-out-of-bounds %s
// RUN: python3 %S/Inputs/expect.py loop-out-of-bounds %s -cl-std=CLC++ -O0
// RUN: clc-compile %s -fsyntax-only 2>&1 | FileCheck %s
// RUN: clc-compile %s -fsyntax-only -Wno-loop-out-of-bounds 2>&1 | count 0

typedef struct { int count, items[1]; } List;
constant int table[3] = {1, 2, 3};

// CHECK: [[@LINE+6]]:30: warning: the loop takes this index to 4, but the array has 4 elements
kernel void wrong(global float *out) {
  float p[4];
  local float2 tile[2][3];
  int i;
  out[0] = 0;
  for (i = 0; i <= 4; i++) p[i] = 1;             // warns
  for (i = 3; i >= 0; --i) out[i] = p[i - 1];    // warns
  for (i = 0; i < 4; i += 3) p[i + 1]++;         // warns
  for (i = 0; i != 4; i++) out[i] = table[i];    // warns
  for (i = 0; i < 3; i++) tile[i][0].x = 0;      // warns
  for (int y = 0; y < 2; y++)
    for (int x = 0; x < 3; x++)
      if (sizeof p == 16)
        p[2 * y + x] += 1;                       // warns
}

kernel void right(global float *out, global List *list, int n) {
  float p[4] = {0};
  for (int i = 0; i < 6; i += 3) p[i] = 1;
  for (int i = 0; i < 8; i++) out[i] = i < 4 ? p[i] : 0;
  for (int i = 0; i < 8; i++) out[i] = i < n && p[i] > 0;
  for (int i = 0; i < 8; i++) p[i % 4] = p[i - i];
  for (int i = 0; i <= 4; i++) out[i] = &p[i] - p + sizeof p[i];
  for (int i = 0; i < 8; i++) list->items[i] = 0;
  for (int i = 4; i < 4; i++) p[i] = 1;
  for (int i = 0; i < 8; i++) {
    if (i == n)
      break;
    p[i] = 1;
  }
  for (int i = 0; i < 5; i++) {
    p[i] = 1;
    i += 2;
  }
  for (int i = 0; i < 8; i++)
    for (int k = i; k < 4; k++)
      p[i] = 1;
  if (sizeof p > 16)
    for (int i = 0; i < 8; i++) p[i] = 1;
}
