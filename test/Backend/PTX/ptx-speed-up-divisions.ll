; A constant becomes its reciprocal, and small longs are divided as ints. forms.test has values.
; RUN: clc-opt %s --passes=ptx-speed-up-divisions --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-nvcl"

; CHECK: [[HIGH:%.+]] = call i32 asm "mul.hi.u32 {{.*}}(i32 %x, i32 -858993459)
; CHECK: lshr i32 [[HIGH]], 3
define i32 @tenth(i32 %x) {
  %quotient = udiv i32 %x, 10
  ret i32 %quotient
}

; CHECK: udiv i32
; CHECK: sdiv i64
define i64 @any(i64 %x, i64 %y) {
  %quotient = sdiv i64 %x, %y
  ret i64 %quotient
}
