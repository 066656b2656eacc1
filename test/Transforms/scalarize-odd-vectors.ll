; Of a vector of five lanes only the lane that is used is computed.
; RUN: clc-opt %s --passes=scalarize-odd-vectors --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK-LABEL: define i32 @f
; CHECK-NEXT: [[SUM:%.+]] = add i32 %x, 5
; CHECK-NEXT: ret i32 [[SUM]]
define i32 @f(i32 %x) {
  %vector = insertelement <5 x i32> zeroinitializer, i32 %x, i32 4
  %sums = add <5 x i32> %vector, <i32 1, i32 2, i32 3, i32 4, i32 5>
  %last = extractelement <5 x i32> %sums, i32 4
  ret i32 %last
}
