// A barrier whose scope is a parameter requires only the scopes that can reach it.
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: clc-reflect --json %t.O0.spv | not grep all_devices
// RUN: clc-reflect --json %t.O2.spv | not grep all_devices
// RUN: clc-compile %s -cl-std=CL3.0 -DSCOPE=memory_scope_all_devices -o %t.spv
// RUN: clc-reflect --json %t.spv | grep all_devices

#ifndef SCOPE
#define SCOPE memory_scope_work_group
#endif

__attribute__((noinline)) void wait(memory_scope scope) {
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, scope);
}

kernel void k(global int *out) { wait(*out ? memory_scope_device : SCOPE); }
