// A cluster size must be a constant where the builtin is called.
// RUN: exits 1 clc-compile %s -cl-std=CL3.0 -o %t.spv | FileCheck %s
// CHECK: cluster-size-argument.cl:{{[0-9]+:[0-9]+}}: error:
// CHECK-SAME: 'turn' calls sub_group_clustered_rotate with a cluster size that is not a constant

int turn(int v, uint size) { return sub_group_clustered_rotate(v, 1, size); }
kernel void k(global int *o) { o[get_global_id(0)] = turn(get_sub_group_local_id(), 4); }
