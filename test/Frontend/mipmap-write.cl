// RUN: exits 1 clc-compile %s -cl-std=CL2.0 -cl-ext=+cl_khr_mipmap_image_writes -o %t.spv \
// RUN:   | FileCheck %s
// CHECK: mipmap-write.cl: error: a write to a mipmap level (cl_khr_mipmap_image_writes) has no valid

kernel void k(write_only image2d_t image, int level) { write_imagef(image, (int2)0, level, 1.0f); }
