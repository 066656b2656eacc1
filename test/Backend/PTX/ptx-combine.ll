; Only what may be contracted is fused, and a maximum must treat NaN as the choice did.
; RUN: clc-opt %s --passes=ptx-combine --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-nvcl"

; CHECK: [[NEGATED:%.+]] = fneg float %x
; CHECK: call float @llvm.fma.f32(float [[NEGATED]], float %y, float %z)
; CHECK: %apart = fadd float %product, %z
define float @sums(float %x, float %y, float %z) {
  %product = fmul contract float %x, %y
  %fused = fsub contract float %z, %product
  %apart = fadd float %product, %z
  %both = fdiv float %fused, %apart
  ret float %both
}

; CHECK: call float @llvm.maxnum.f32(float %x, float 1.0
; CHECK: %keepsNan = select
define float @choices(float %x) {
  %isAbove = fcmp ogt float %x, 1.0
  %dropsNan = select i1 %isAbove, float %x, float 1.0
  %isBelow = fcmp olt float %x, 1.0
  %keepsNan = select i1 %isBelow, float 1.0, float %x
  %both = fdiv float %dropsNan, %keepsNan
  ret float %both
}
