// __builtin_memcpy_inline and __builtin_memset_inline act as memcpy and memset, and the rounding
// mode is 1.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 3 | FileCheck %s
// CHECK: arg0: 4 0 1{{$}}

kernel void k(global int *o) {
  if (get_global_id(0)) return;
  int z = o[0];  // zero, which the compiler cannot know
  int a[4] = {1, 2, 3, z + 4}, b[4];
  __builtin_memcpy_inline(b, a, 16); __builtin_memset_inline(a, 0, 16);
  o[0] = b[z + 3];  // 4
  o[1] = a[z + 1];  // 0
  o[2] = __builtin_flt_rounds();  // 1
}
