// a * b + c is fused, but not with -ffp-contract=off, nor unasked for the embedded profile, whose
// `mad` may have any accuracy.
// RUN: clc-compile %s -o - | spirv-dis | grep -w mad
// RUN: clc-compile %s -ffp-contract=off -o - | spirv-dis | FileCheck %s --implicit-check-not=' mad '
// CHECK: ContractionOff
// RUN: sed '$a CL_DEVICE_PROFILE="EMBEDDED_PROFILE"' %S/../Backend/SPIRV/Inputs/opencl-1.2.txt > %t.txt
// RUN: clc-compile %s --device %t.txt -o - | spirv-dis | FileCheck %s --implicit-check-not=' mad '
// RUN: clc-compile %s --device %t.txt -cl-mad-enable -o - | spirv-dis | grep -w mad
// RUN: exits 2 clc-compile %s -ffp-contract=yes | grep 'takes on, off or fast'

kernel void k(global float *x) { x[0] = x[1] * x[2] + x[3]; }
