/* The builtins that are more than an instruction or two. The build compiles this to bitcode, with
   what it uses of libclc. Everything here is scalar, but for the geometric functions. */

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
#pragma OPENCL FP_CONTRACT OFF

#define EXPORT(name) __clc_ptx_##name

/* The pass ptx-link-library defines these by the build options. */
__attribute__((const)) bool EXPORT(isRelaxed)(void);
__attribute__((const)) bool EXPORT(flushesDenormals)(void);

#include "Atomics.clh"
#include "FloatMath.clh"
#include "Integers.clh"
#include "MendedMath.clh"
#include "Surfaces.clh"
#include "WorkItems.clh"
/* These use the others. */
#include "Groups.clh"
#include "Math.clh"
