// An inline variable and a template's static member get their initial values at run time.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CLC++2021 --whole-program
// RUN: run-case %t 1 | FileCheck %s
// CHECK: arg0: 6{{$}}
// RUN: compile-each-level %t %s -cl-std=CLC++2021

int seed() { return 3; }
inline int once = seed();
template <class T> struct Per { static int v; };
template <class T> int Per<T>::v = seed();
kernel void k(global int *o) { o[0] = once + Per<float>::v; }
