// Each id is one specialization constant, however often it is read.
// REQUIRES: spirv-runtime
// RUN: clc-compile -cl-std=CL1.2 -O2 %s -o %t.spv && spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=SpecId
// CHECK-DAG: SpecId 3
// CHECK-DAG: SpecId 4
// CHECK-DAG: OpSpecConstant %uint 12
// CHECK-DAG: OpSpecConstant %float 0.5
// RUN: clc-link %t.spv --spec-constant 3=1 -o %t.frozen.spv
// RUN: run-kernel %t.frozen.spv scale 'float[]:8,8' --spec-constant 4=float:0.25 | grep 'arg0: 8 2'

int __attribute__((overloadable)) __spirv_SpecConstant(int id, int fallback);
float __attribute__((overloadable)) __spirv_SpecConstant(int id, float fallback);
#define TAPS __spirv_SpecConstant(3, 12)
#define WEIGHT __spirv_SpecConstant(4, 0.5f)
kernel void scale(global float *v) { v[TAPS] *= WEIGHT; }
kernel void count(global int *n) { *n = TAPS; }
