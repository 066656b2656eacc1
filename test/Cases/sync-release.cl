// __sync_lock_release stores 0 through a global pointer, with no bitcast to a private one.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: spirv-dis %t.O2.spv | not grep _ptr_Function
// RUN: run-case %t 2 | FileCheck %s
// CHECK: arg0: 2 0{{$}}

kernel void k(global int *o) {
  if (get_global_id(0)) return;
  int z = o[0];  // zero, which the compiler cannot know
  o[1] = z + 5; __sync_lock_release(o + 1);
  o[0] = o[1] + 2;  // 2
}
