; Floats get the fast instructions, unless an option asks for exact results.
; RUN: clc-opt %s --passes=ptx-approximate --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

; RUN: (cat %s; echo '!ptx.options = !{!0} !0 = !{!"-cl-fp32-correctly-rounded-divide-sqrt"}') > %t.ll
; RUN: clc-opt %t.ll --passes=ptx-approximate | not grep -w asm

declare float @llvm.sqrt.f32(float)

; CHECK: asm "div.full.f32
; CHECK: asm "div.approx.f32
; CHECK: asm "rcp.approx.f32
; CHECK: asm "sqrt.approx.f32
; CHECK: fdiv double
define void @f(float %x, float %y, double %z) {
  %plain = fdiv float %x, %y
  %relaxed = fdiv afn float %x, %y
  %inverse = fdiv float 1.0, %y
  %root = call float @llvm.sqrt.f32(float %x)
  %exact = fdiv double 1.0, %z
  ret void
}
