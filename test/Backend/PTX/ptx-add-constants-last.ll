; A constant moves to the end of a chain of sums, unless the partial sum is needed too.
; RUN: clc-opt %s --passes=ptx-add-constants-last --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-combine | not FileCheck %s

; CHECK-LABEL: @chain
; CHECK: [[TWO:%.+]] = add i32 %x, %y
; CHECK: [[THREE:%.+]] = add i32 [[TWO]], %z
; CHECK-NEXT: [[ALL:%.+]] = add i32 [[THREE]], 7
; CHECK-NEXT: ret i32 [[ALL]]
define i32 @chain(i32 %x, i32 %y, i32 %z) {
  %a = add nsw i32 %x, 7
  %b = add nsw i32 %a, %y
  %c = add nsw i32 %z, %b
  ret i32 %c
}

; CHECK-LABEL: @shared
; CHECK: %b = add i32 %a, %y
define i32 @shared(i32 %x, i32 %y) {
  %a = add i32 %x, 7
  %b = add i32 %a, %y
  %c = xor i32 %a, %b
  ret i32 %c
}
