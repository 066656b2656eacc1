// static_cast from a second base to the derived class finds the object, with no bitcast between
// address spaces.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s -cl-std=CLC++2021
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 1 | FileCheck %s
// CHECK: arg0: 3{{$}}

struct A { int a; }; struct B { int b; }; struct D : A, B { int d; };
__attribute__((noinline)) int through(B *p) { return static_cast<D *>(p)->d; }
kernel void k(global int *o) {
  if (get_global_id(0)) return;
  int z = o[0];  // zero, which the compiler cannot know
  D v; v.d = z + 3;
  o[0] = through(&v);  // 3
}
