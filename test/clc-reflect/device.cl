// RUN: clc-compile %s -o %t.spv
// RUN: cd %{source}/test/Target/Inputs/devices
// RUN: clc-reflect --device pocl-7.1-cpu.json %t.spv 2>&1 | count 0
// RUN: exits 1 clc-reflect --device rusticl-25.0-llvmpipe.json %t.spv \
// RUN:   | FileCheck %s --implicit-check-not=single
// RUN: clc-reflect --device rusticl-25.0-llvmpipe.json --kernel single --json %t.spv | grep single
// RUN: exits 1 clc-reflect --device nvidia-h100.json %t.spv | FileCheck %s --check-prefix=NO-SPIRV
// RUN: clc-compile %s --embed-source -o %t.clpack
// RUN: clc-reflect --device nvidia-h100.json %t.clpack

// CHECK: error: {{.*}}'precise'{{.*}}cl_khr_fp64
// NO-SPIRV: error: {{.*}}SPIR-V
kernel void precise(global double *v) { *v /= 3; }
kernel void single(global float *v) { *v /= 3; }
