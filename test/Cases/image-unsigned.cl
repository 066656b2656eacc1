// Compiles to a module no newer than the requested SPIR-V version, with the write marked ZeroExtend
// from 1.4 on.
// RUN: compile-each-level %t %s --spirv-version=1.4
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// CHECK: Version: 1.4
// CHECK: ZeroExtend

kernel void stamp(write_only image2d_t img, uint id) {
  write_imageui(img, (int2)(get_global_id(0), get_global_id(1)), (uint4)(id));
}
