; RUN: clc-opt %s --passes=vulkan-guard-float-corners --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

; CHECK-LABEL: @least
; CHECK:       select i1 %isNegative, i32
define float @least(float %x) {
  %isNegative = fcmp olt float %x, 0.0
  %result = select i1 %isNegative, float %x, float 0.0
  ret float %result
}
