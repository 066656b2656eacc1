// A kernel with local ids in only its first dimension has flat groups.
// RUN: clc-compile %s -fsyntax-only 2>&1 | FileCheck %s --implicit-check-not=warning:

kernel void rows(global int *skip, local int *tile) {
  tile[get_local_id(0)] = 1;
  if (skip[get_global_id(1)])
    return;
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void batches(global int *skip, local int *tile) {
  tile[get_local_id(0)] = get_global_id(0);
  if (skip[get_global_id(2)])
    return;
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void tiles(global int *skip, local int *tile) {
  tile[get_local_id(1)] = 1;
  if (skip[get_global_id(1)])
    return;
  // CHECK: flat-groups.cl:[[@LINE+1]]:{{.*}} warning: only some work-items
  barrier(CLK_LOCAL_MEM_FENCE);
}
