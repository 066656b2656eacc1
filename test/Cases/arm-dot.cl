// Arm's dot product becomes instructions that a driver takes, not an import that clc-link refuses.
// RUN: compile-each-level %t %s -cl-ext=+cl_arm_integer_dot_product_int8 --whole-program
// RUN: no-imports %t.O0.spv %t.O2.spv

#pragma OPENCL EXTENSION cl_arm_integer_dot_product_int8 : enable
kernel void k(global int *o, global char4 *a) { o[0] = arm_dot(a[0], a[1]); }
