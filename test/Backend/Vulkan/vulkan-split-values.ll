; Without integers of 64 bits, two longs are four words.
; RUN: clc-opt %s --passes=vulkan-split-values --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; CHECK:         define { i32, i32, i32, i32 } @k(i32 %0, i32 %1, i32 %2, i32 %3)
; CHECK-COUNT-2: asm "HighProduct $ $"
define <2 x i64> @k(<2 x i64> %x) {
  %square = mul <2 x i64> %x, %x
  ret <2 x i64> %square
}

!clc.options = !{!0}
!0 = !{!"no-int64"}
