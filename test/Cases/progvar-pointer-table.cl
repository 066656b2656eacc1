// Compiles to valid SPIR-V in which the table and the cursor are initialised with addresses of
// other variables.
// RUN: compile-each-level %t %s -cl-std=CL2.0

constant uchar coarse[2] = {8, 16}, fine[3] = {1, 2, 4};
constant uchar *constant ladders[2] = {coarse, fine + 1};
global int pool[8];
global int *global top = &pool[5];
kernel void climb(global int *out, int which) { *out = ladders[which][1] + *top; }
