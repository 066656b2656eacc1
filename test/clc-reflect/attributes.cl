// RUN: clc-compile -cl-ext=+cl_intel_required_subgroup_size %s -o %t.spv
// RUN: clc-reflect --json %t.spv | jq -c '.kernels[] | [.reqd_work_group_size, \
// RUN:   .work_group_size_hint, .reqd_sub_group_size, .vec_type_hint], .attributes, .requires' \
// RUN:   | FileCheck %s --match-full-lines

#define TILE 4
typedef uchar4 pixel;

// CHECK:      [null,[8,4,1],null,"uint"]
// CHECK-NEXT: "vec_type_hint(uint) work_group_size_hint(8,4,1)"
// CHECK-NEXT: []
kernel __attribute__((vec_type_hint(unsigned int), work_group_size_hint(2 * TILE, TILE, 1)))
void hinted(void) {}

// CHECK-NEXT: {{\[}}[1,2,3],null,16,"uchar4"]
// CHECK-NEXT: "reqd_work_group_size(1,2,3) intel_reqd_sub_group_size(16) vec_type_hint(uchar4)"
// CHECK-NEXT: ["cl_intel_required_subgroup_size"]
__attribute__((reqd_work_group_size(1, 2, 3))) __attribute__((intel_reqd_sub_group_size(16)))
__attribute__((vec_type_hint(pixel))) kernel void required(void) {}

// CHECK-NEXT: {{\[}}[64,1,1],null,null,null]
// CHECK-NEXT: "reqd_work_group_size(64,1,1)"
__attribute__((reqd_work_group_size(64, 1, 1))) kernel void inherited(void);
kernel void inherited(void) {}
