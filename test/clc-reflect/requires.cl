// Each kernel is reported to need its own features, not its module's.
//
// RUN: clc-compile -cl-std=CL3.0 -cl-ext=-__opencl_c_generic_address_space %s -o %t.spv
// RUN: clc-reflect --json %t.spv | jq -r '.kernels[] | [.name + ":"] + .requires | join(" ")' \
// RUN:   | FileCheck %s --match-full-lines

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

__attribute__((noinline)) float precise(float x) { return (double)x / 3.1; }
global int total;

// CHECK: plain:
kernel void plain(global long *v, local int *n) {
  v[get_global_id(0)] = atomic_inc(n);
  barrier(CLK_LOCAL_MEM_FENCE);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
}
// CHECK-NEXT: through_call: cl_khr_fp64
kernel void through_call(global float *v) { *v = precise(*v); }
// CHECK-NEXT: half_math: cl_khr_fp16
kernel void half_math(global half *v) { v[0] *= v[1]; }
// CHECK-NEXT: half_storage:
kernel void half_storage(global const half *v, global float *out) { *out = vload_half(0, v); }
// CHECK-NEXT: read_3d: __opencl_c_images
kernel void read_3d(read_only image3d_t in, sampler_t s, global float4 *out) {
  *out = read_imagef(in, s, (int4)0);
}
// CHECK-NEXT: write_3d: __opencl_c_images cl_khr_3d_image_writes
kernel void write_3d(write_only image3d_t out) { write_imagef(out, (int4)0, (float4)1); }
// CHECK-NEXT: depth: __opencl_c_images cl_khr_depth_images
kernel void depth(read_only image2d_depth_t in) {}
// CHECK-NEXT: work_group: __opencl_c_work_group_collective_functions
kernel void work_group(global int *v) { *v = work_group_reduce_add(*v); }
// CHECK-NEXT: sub_group: __opencl_c_subgroups
kernel void sub_group(global int *v) { *v = sub_group_reduce_add(*v); }
// CHECK-NEXT: sub_group_id: __opencl_c_subgroups
kernel void sub_group_id(global int *v) { *v = get_sub_group_id(); }
// CHECK-NEXT: variable: __opencl_c_program_scope_global_variables
kernel void variable(int n) { total += n; }
// CHECK-NEXT: add_64: cl_khr_int64_base_atomics
kernel void add_64(global long *v) { atom_add(v, 1); }
// CHECK-NEXT: max_64: cl_khr_int64_base_atomics cl_khr_int64_extended_atomics
kernel void max_64(global long *v) { atom_max(v, 1); }
// CHECK-NEXT: ordered: __opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_device
kernel void ordered(global atomic_int *v) { atomic_fetch_add(v, 1); }
// CHECK-NEXT: wide_barrier: __opencl_c_atomic_scope_all_devices
kernel void wide_barrier(void) {
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_all_svm_devices);
}
// CHECK-NEXT: wide_fence: __opencl_c_atomic_scope_all_devices
kernel void wide_fence(void) {
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_all_svm_devices);
}
