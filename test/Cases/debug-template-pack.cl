// A parameter pack and a template as a parameter have full debug information.
// REQUIRES: intel-runtime
// RUN: compile-each-level %t %s -cl-std=CLC++2021 -g -cl-ext=+cl_khr_spirv_extended_debug_info
// RUN: %{on-intel-runtime} run-each-level %t k 'int[]:0,10,20' --options=-cl-std=CL3.0 | FileCheck %s
// CHECK: arg0: 32 10 20{{$}}

template <class... T> int total(T... v) { return (v + ... + 0); }
template <class T> struct Box { T v; };
template <template <class> class C> struct Holder { C<int> c; };
kernel void k(global int *o) { Holder<Box> h{{o[2]}}; o[0] = total(o[1], 2) + h.c.v; }
