// Waiting for a copy needs no generic pointer, which OpenCL 1.2 and many later devices lack.
// REQUIRES: two-spirv-runtimes
// RUN: compile-each-level %t %s
// RUN: spirv-dis %t.O0.spv | FileCheck %s --check-prefix=PLAIN
// RUN: spirv-dis %t.O2.spv | FileCheck %s --check-prefix=PLAIN
// RUN: on-two-runtimes run-each-level %t k --global 4 --local 4 'int[]:1,2,3,4' | FileCheck %s
// PLAIN-NOT: Generic
// CHECK: arg0: 4 3 2 1{{$}}

kernel void k(global int *data) {
  local int tile[4];
  event_t copied = async_work_group_copy(tile, data, 4, 0);
  wait_group_events(1, &copied);
  barrier(CLK_GLOBAL_MEM_FENCE);
  data[get_local_id(0)] = tile[3 - get_local_id(0)];
}
