// The search for a cure tries OpenCL C 2.0, in which the call is an error. That crashes nothing.
// RUN: exits 1 clc-compile %s -o %t.spv | FileCheck %s
// CHECK: array-parameter-typo.cl:8:{{[0-9]+}}: error: use of undeclared identifier 'typo'

typedef struct { int cell[4]; } Box;
int first(const int row[4]) { return row[0]; }
int peek(Box *box) { return first(box->cell); }
kernel void run(global int *out) { Box box = {{1, 2, 3, 4}}; out[0] = peek(&box) + typo; }
