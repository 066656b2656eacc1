// What OpenCL forbids is an error at its line, whatever the optimiser could make of it.
// RUN: not clc-compile %s -o %t.spv 2>&1 | FileCheck %s
// RUN: not clc-compile %s -DPOINTER -o %t.spv 2>&1 | FileCheck %s --check-prefix=POINTER
// RUN: not clc-compile %s -DTOP -o %t.spv 2>&1 | FileCheck %s --check-prefix=TOP

int isOdd(int n);
int isEven(int n) { return n == 0 || isOdd(n - 1); }
int isOdd(int n) {
  // CHECK-DAG: restrictions.cl:[[@LINE+1]]:20: error: recursive call of 'isEven'
  return n != 0 && isEven(n - 1);
}

kernel void k(global int *out) {
  // CHECK-DAG: restrictions.cl:[[@LINE+1]]:{{[0-9]+}}: error: inline assembly
  __asm__ volatile("nop");
  *out = isEven(*out);
#ifdef POINTER
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
  // POINTER: restrictions.cl:[[@LINE+1]]:{{[0-9]+}}: error: pointers to functions are not allowed
  int (*function)(int);
#endif
}

#ifdef TOP
// TOP: restrictions.cl:[[@LINE+1]]:1: error: inline assembly
__asm__("nop");
#endif
