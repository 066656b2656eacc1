; 128 bits are added in halves, with a carry.
; RUN: clc-opt %s --passes=split-wide-integers --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK-LABEL: @f
; CHECK-NOT: add i128
; CHECK: [[LOW:%.+]] = add i64
; CHECK: icmp ult i64 [[LOW]]
; CHECK-NOT: add i128
define i128 @f(i128 %a, i128 %b) {
  %sum = add i128 %a, %b
  ret i128 %sum
}
