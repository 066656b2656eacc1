; The program's arithmetic gets the options. The library's only flushes and approximates.
; RUN: clc-opt %s --passes=ptx-apply-math-options --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

; CHECK: fmul nsz contract float
define ptx_kernel void @fusing(float %x) "clc-may-fuse" {
  %y = fmul float %x, %x
  ret void
}

; CHECK: @k({{.*}} [[FLUSHES:#[0-9]+]]
; CHECK: fmul nsz float
define ptx_kernel void @k(float %x) {
  %y = fmul float %x, %x
  ret void
}

; CHECK: @__clc_lib_square({{.*}} [[FLUSHES]]
; CHECK: fmul float
; CHECK: fdiv afn float
define float @__clc_lib_square(float %x) {
  %y = fmul float %x, %x
  %z = fdiv float %y, %x
  ret float %z
}

; CHECK: [[FLUSHES]] = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
!clc.options = !{!0}
!0 = !{!"-cl-no-signed-zeros", !"-cl-denorms-are-zero"}
