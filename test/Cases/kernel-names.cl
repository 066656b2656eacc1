// Names that PTX forbids or uses itself are fine for tables, helpers and a kernel's neighbours.
// REQUIRES: intel-runtime, pocl-runtime
// RUN: compile-each-level %t %s
// RUN: no-imports %t.O0.spv %t.O2.spv
// RUN: run-case %t 2 | FileCheck %s
// CHECK: arg0: 7 12{{$}}

constant int größe[2] = {3, 4};
constant int WARP_SZ[2] = {5, 7};
__attribute__((noinline)) int _(int i) { return größe[i] + größe[i + 1]; }
__attribute__((noinline)) int func_retval0(int i) { return WARP_SZ[i] + WARP_SZ[i + 1]; }
kernel void k_param_0(global int *o) { o[0] = 1; }
kernel void param0(global int *o) { o[0] = _(o[1]); }
kernel void retval0(global int *o) { o[0] = _(o[1]); }
kernel void k(global int *o) { o[get_global_id(0)] = get_global_id(0) ? func_retval0(o[1]) : _(o[0]); }
