; RUN: clc-opt %s --passes=ptx-guard-float-corners --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

; CHECK-LABEL: @least
; CHECK:       select i1 %isNegative, i32
define float @least(float %x) {
  %isNegative = fcmp olt float %x, 0.0
  %result = select i1 %isNegative, float %x, float 0.0
  ret float %result
}

; CHECK-LABEL: @rectified
; CHECK:       select i1 %isPositive, float
define float @rectified(float %x) {
  %isPositive = fcmp ogt float %x, 0.0
  %result = select i1 %isPositive, float %x, float 0.0
  ret float %result
}

; CHECK-LABEL: @size
; CHECK:       fcmp ord float
define i1 @size(float %x) {
  %size = call float @llvm.fabs.f32(float %x)
  %result = fcmp ogt float %size, -1.0
  ret i1 %result
}

declare float @llvm.fabs.f32(float)
