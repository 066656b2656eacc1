// RUN: clc-compile %s -o %t.spv
// RUN: cd %{source}/test/Target/Inputs/devices
// RUN: clc-reflect --device pocl-7.1-cpu.json %t.spv 2>&1 | count 0
// RUN: exits 1 clc-reflect --device rusticl-25.0-llvmpipe.json %t.spv \
// RUN:   | FileCheck %s --implicit-check-not=single
// RUN: clc-reflect --device rusticl-25.0-llvmpipe.json --kernel single --json %t.spv | grep single
// RUN: exits 1 clc-reflect --device nvidia-h100.json %t.spv | FileCheck %s --check-prefix=NO-SPIRV
// RUN: clc-compile %s --embed-source -o %t.clpack
// RUN: clc-reflect --device nvidia-h100.json %t.clpack
//
// Only the module that is picked counts, and an extracted one has no source.
// RUN: exits 1 clc-reflect --device nvidia-h100.json --extract 0 %t.clpack -o %t.out \
// RUN:   | FileCheck %s --check-prefix=NO-SPIRV
// RUN: echo 'kernel void plain(global int *v) { *v = 1; }' | clc-compile - -o %t.plain.spv
// RUN: clc-compile %s --address-bits=32 -o %t.narrow.spv
// RUN: clc-link --bundle %t.narrow.spv %t.plain.spv -o %t.clpack
// RUN: clc-reflect --device rusticl-25.0-llvmpipe.json --kernel plain %t.clpack
// RUN: clc-reflect --device rusticl-25.0-llvmpipe.json --extract 1 %t.clpack | cmp - %t.plain.spv
// RUN: exits 1 clc-reflect --device rusticl-25.0-llvmpipe.json --extract 0 %t.clpack -o %t.out \
// RUN:   | FileCheck %s

// CHECK: error: {{.*}}'precise'{{.*}}cl_khr_fp64
// NO-SPIRV: error: {{.*}}SPIR-V
kernel void precise(global double *v) { *v /= 3; }
kernel void single(global float *v) { *v /= 3; }
