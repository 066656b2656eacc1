; 24 bits are added in 32, and a pair of shifts extends their sign.
; RUN: clc-opt %s --passes=promote-odd-integers --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK-LABEL: define i32 @f
; CHECK-NOT: i24
; CHECK: [[SUM:%.+]] = add i32 {{.*}}, 1
; CHECK-NEXT: [[TOP:%.+]] = shl i32 [[SUM]], 8
; CHECK-NEXT: [[WIDE:%.+]] = ashr i32 [[TOP]], 8
; CHECK-NEXT: ret i32 [[WIDE]]
define i32 @f(i32 %x) {
  %narrow = trunc i32 %x to i24
  %sum = add i24 %narrow, 1
  %wide = sext i24 %sum to i32
  ret i32 %wide
}
