; Bits are ordered and added as bytes. Equality and logic exist for bool, and stay.
; RUN: clc-opt %s --passes=promote-bits --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: [[A:%.+]] = sext i1 %a to i8
; CHECK: icmp slt i8 [[A]], 0
; CHECK: [[B:%.+]] = zext i1 %b to i8
; CHECK: icmp ule i8 [[B]], 1
; CHECK: [[SUM:%.+]] = add i8
; CHECK: and i8 [[SUM]], 1
; CHECK: icmp eq i1
; CHECK: xor i1
define i1 @f(i1 %a, i1 %b) {
  %negative = icmp slt i1 %a, false
  %small = icmp ule i1 %b, true
  %sum = add i1 %negative, %small
  %same = icmp eq i1 %sum, %a
  %result = xor i1 %same, %b
  ret i1 %result
}
