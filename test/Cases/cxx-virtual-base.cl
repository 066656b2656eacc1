// A virtual base is refused, even without virtual functions.
// RUN: exits 1 clc-compile %s -cl-std=CLC++2021 -o %t.spv | FileCheck %s
// CHECK: cxx-virtual-base.cl:{{[0-9]+:[0-9]+}}: error:
// CHECK-SAME: a class with a virtual base is made here

struct A { int a; }; struct B : virtual A { int b; };
kernel void k(global int *o) {
  if (get_global_id(0)) return;
  int z = o[0];  // zero, which the compiler cannot know
  B v; v.a = z + 4;
  o[0] = v.a;  // 4
}
