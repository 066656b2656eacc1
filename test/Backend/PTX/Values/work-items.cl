// Ids and sizes with a global offset, in a launch that the driver must split into several grids.
// REQUIRES: intel-runtime, ptxas
// RUN: assembles %t %s -cl-std=CL3.0
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: %{run} k --global 4,140000 --local 2,2 --offset 5,7 'int[12]' | FileCheck %s
// CHECK: arg0: 2 8 140006 0 5 7 140000 70000 69999 559999 3 1{{$}}

kernel void k(global int *out) {
  if (get_global_linear_id() + 1 != get_global_size(0) * get_global_size(1))
    return;
  *out++ = get_work_dim();
  for (int d = 0; d < 3; ++d)
    *out++ = get_global_id(d);
  *out++ = get_global_offset(0);
  *out++ = get_global_offset(1);
  *out++ = get_global_size(1);
  *out++ = get_num_groups(1);
  *out++ = get_group_id(1);
  *out++ = get_global_linear_id();
  *out++ = get_local_linear_id();
  *out++ = get_global_size(2);
}
