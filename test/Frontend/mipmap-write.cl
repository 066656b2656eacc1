// SPIR-V has no write to a mipmap level, so the macro stays undefined and guarded code compiles.
// RUN: clc-compile %s -cl-std=CL2.0 -cl-ext=+cl_khr_mipmap_image_writes -o %t.spv 2>&1 | FileCheck %s
// CHECK: warning: the functions of 'cl_khr_mipmap_image_writes' are not supported
// RUN: exits 1 clc-compile %s -cl-std=CL2.0 -Dcl_khr_mipmap_image_writes -o %t.spv \
// RUN:   | FileCheck %s --check-prefix=FORCED
// FORCED: mipmap-write.cl:{{[0-9]+:[0-9]+}}: error:

kernel void k(write_only image2d_t image, int level) {
#ifdef cl_khr_mipmap_image_writes
  write_imagef(image, (int2)0, level, 1.0f);
#endif
}
