// The Khronos clock builtins compile to OpReadClockKHR.
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: spirv-dis %t.O2.spv | grep 'OpReadClockKHR'

kernel void k(global ulong *o) { o[0] = clock_read_device() + clock_read_hilo_sub_group().x; }
