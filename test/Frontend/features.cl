// The feature table decides macros and builtins, not Clang's idea of the target.
// RUN: clc-compile %s -cl-std=CL3.0 -E | FileCheck %s --check-prefix=ALL
// ALL: version 300 images fp16 fp64 ballot seq_cst dot spir{{$}}
// RUN: clc-compile %s -cl-std=CL3.0 -E -cl-ext=-all | FileCheck %s --check-prefix=NONE
// NONE: version 300 spir{{$}}
// RUN: clc-compile %s -cl-std=CL3.0 -E -cl-ext=-all,+cl_intel_subgroups,+cl_khr_fp64 \
// RUN:   | FileCheck %s --check-prefix=SOME
// SOME: version 300 fp64 intel spir{{$}}

// RUN: clc-compile %s -E | FileCheck %s --check-prefix=OLD
// OLD: version 300 images fp16 dot spir{{$}}

// RUN: echo 'kernel void k(global long *out) { *out *= 3; }' > %t.cl
// RUN: not clc-compile %t.cl --address-bits=32 -cl-ext=-__opencl_c_int64 -o %t.spv 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LONG
// LONG: error: the program needs __opencl_c_int64

#define SHOW(macro, text) SHOW_IF(macro, text)
#define SHOW_IF(value, text) SECOND(ON_##value text, , )
#define ON_1 ,
#define SECOND(...) PICK(__VA_ARGS__)
#define PICK(first, second, ...) second

version __OPENCL_VERSION__ SHOW(__IMAGE_SUPPORT__, images) SHOW(cl_khr_fp16, fp16) \
  SHOW(__opencl_c_fp64, fp64) SHOW(cl_khr_subgroup_ballot, ballot) \
  SHOW(__opencl_c_atomic_order_seq_cst, seq_cst) SHOW(cl_khr_integer_dot_product, dot) \
  SHOW(cl_intel_subgroups, intel) SHOW(cl_amd_media_ops, amd) SHOW(__SPIR__, spir)
