// Compiles to valid SPIR-V that declares SPV_INTEL_subgroups and keeps the required sub-group size
// of 16.
// RUN: compile-each-level %t %s -cl-std=CL2.0 -cl-ext=+cl_intel_subgroups
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// CHECK: SPV_INTEL_subgroups
// CHECK: SubgroupSize 16
// CHECK: OpSubgroupShuffleXorINTEL

__attribute__((intel_reqd_sub_group_size(16)))
kernel void swap_pairs(global float *v) {
  size_t g = get_global_id(0);
  v[g] = intel_sub_group_shuffle_xor(v[g], 1u) + sub_group_reduce_add(v[g]);
}
