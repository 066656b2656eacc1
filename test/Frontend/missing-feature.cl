// An error for what a device lacks names the kernels that are affected, and no others.
// RUN: printf 'CL_DEVICE_NAME="Small"\nCL_DEVICE_ADDRESS_BITS=64\nCL_DEVICE_EXTENSIONS=""\n' > %t.txt
// RUN: printf 'CL_DEVICE_VERSION="OpenCL 2.1"\nCL_DEVICE_IL_VERSION="SPIR-V_1.0"\n' >> %t.txt
// RUN: exits 1 clc-compile %s --device %t.txt -o %t.spv | FileCheck %s --implicit-check-not=plain
// CHECK: error: {{.*}}'double' requires cl_khr_fp64
// CHECK: missing-feature.cl:[[@LINE+7]]:13: note: kernel 'precise' can't be built for the device 'Small'

float third(float x) {
  double wide = x;
  return wide / 3;
}

kernel void precise(global float *v) { *v = third(*v); }
kernel void plain(global float *v) { *v /= 3; }
