; What a driver would round twice is hidden from it.
; RUN: clc-opt %s --passes=vulkan-round-once --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=vulkan-hide-idioms | not FileCheck %s

; CHECK-LABEL: @largeUint
; CHECK-NOT:   uitofp
; CHECK:       fadd
define float @largeUint(i32 %a) {
  %result = uitofp i32 %a to float
  ret float %result
}

; CHECK-LABEL: @smallUint
; CHECK:       uitofp
define float @smallUint(i32 %a) {
  %small = lshr i32 %a, 1
  %result = uitofp i32 %small to float
  ret float %result
}

!clc.options = !{!0}
!0 = !{!"no-int64"}
