// Two branches with the same sub-group function stay apart, as each has its own work-items.
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: %{on-ptx} run-each-level %t k --global 4 --local 4 'int[8]' | FileCheck %s
// CHECK: arg0: 0 1 1 1 1 3 3 3{{$}}

kernel void k(global int *out) {
  int id = get_local_id(0);
  if (id == 0)
    out[id] = sub_group_broadcast_first(id);
  else
    out[id] = sub_group_broadcast_first(id);
  if (out[id])
    out[4 + id] = sub_group_non_uniform_reduce_add(1);
  else
    out[4 + id] = sub_group_non_uniform_reduce_add(1);
}
