// Variables are promoted, calls inlined, constants folded, and what is repeated or dead removed.
// RUN: clc-compile %s -S --whole-program -o - | FileCheck %s \
// RUN:   --implicit-check-not=OpVariable --implicit-check-not=OpFunctionCall \
// RUN:   --implicit-check-not=OpIMul --implicit-check-not=OpSDiv
// CHECK: OpIMul %uint {{.*}} %uint_42
// RUN: clc-compile %s -S -O0 -o - | FileCheck %s --check-prefix=O0
// RUN: clc-compile %s -S -cl-opt-disable -o - | FileCheck %s --check-prefix=O0
// O0: OpSDiv
// RUN: for level in O1 O3 Os; do clc-compile %s -$level -S -o - | not grep OpSDiv || exit; done

inline int scale(int x, int a, int b) { return x * (a * b); }

kernel void k(global int *out, int x) {
  int dead = x / 3;
  out[0] = scale(x, 6, 7);
  out[1] = scale(x, 6, 7);
}
