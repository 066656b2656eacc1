; A phi names a select, and not the conversion that comes after it.
; RUN: clc-opt %s --passes=shield-conversions --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: phi i32 [ 0, %entry ], [ [[SHIELD:%[0-9]+]], %loop ]
; CHECK: [[SHIELD]] = select i1 true, i32 %next, i32 %next
define void @f(float %x) {
entry:
  br label %loop
loop:
  %carried = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = call i32 @_Z15convert_int_satf(float %x)
  br label %loop
}

declare i32 @_Z15convert_int_satf(float)
