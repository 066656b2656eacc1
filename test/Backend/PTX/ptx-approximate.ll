; Floats get the fast instructions, where they are marked for them.
; RUN: clc-opt %s --passes=ptx-approximate --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

declare float @llvm.sqrt.f32(float)

; CHECK: asm "div.full.f32
; CHECK: asm "div.approx.f32
; CHECK: asm "rcp.approx.f32
; CHECK: asm "sqrt.approx.f32
; CHECK: fdiv float
; CHECK: fdiv afn double
define void @f(float %x, float %y, double %z) {
  %plain = fdiv afn float %x, %y
  %relaxed = fdiv reassoc afn float %x, %y
  %inverse = fdiv afn float 1.0, %y
  %root = call afn float @llvm.sqrt.f32(float %x)
  %narrowed = fdiv float %x, %y
  %exact = fdiv afn double 1.0, %z
  ret void
}
