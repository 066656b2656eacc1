// The flags of a barrier or fence need not be constants.
// RUN: compile-each-level %t %s -cl-std=CL2.0 -DSCOPED
// RUN: compile-each-level %t %s
// RUN: %if spirv-runtime %{ run-each-level %t k --global 4 --local 4 'int[4]' uint:1 \
// RUN:   | FileCheck %s %}
// CHECK: arg0: 3 2 1 0

kernel void k(global int *out, uint flags) {
  local int shared[4];
  shared[get_local_id(0)] = get_local_id(0);
  barrier(flags);
  out[get_local_id(0)] = shared[3 - get_local_id(0)];
  mem_fence(flags);
#ifdef SCOPED
  atomic_work_item_fence(flags, (memory_order)out[0], (memory_scope)out[1]);
#endif
}
