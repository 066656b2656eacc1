; Only what is called comes in, with the build options in place of its questions.
; RUN: clc-opt %s --passes=ptx-link-library --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

; RUN: sed s/exp_f32/exp_f80/ %s > %t.ll
; RUN: exits 1 clc-opt %t.ll --passes=ptx-link-library | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: calls the builtin exp_f80 with types that it does not take

; CHECK-NOT: {{log_f32|isRelaxed}}
; CHECK: define internal {{.*}} @__clc_lib_exp_f32(
; CHECK: ex2.approx
; CHECK-NOT: {{log_f32|isRelaxed}}
declare float @__clc_lib_exp_f32(float)

define float @f(float %x) {
  %y = call float @__clc_lib_exp_f32(float %x)
  ret float %y
}
