// A host can say that Fma is fused. That constant starts as 0, and is not one of the program's.
// RUN: clc-compile --emit-vulkan %s -o %t.spv
// RUN: spirv-dis %t.spv | grep '%%clc_vulkan_fuses = OpSpecConstant %%uint 0$'
// RUN: clc-reflect %t.spv | not grep clc.vulkan.fuses

kernel void k(global float *v) { v[0] = fma(v[0], v[1], v[2]); }
