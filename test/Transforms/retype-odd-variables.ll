; Variables of odd types become bytes of the same size and alignment.
; RUN: clc-opt %s --passes=retype-odd-variables --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: alloca [4 x i8], align 4
; CHECK: alloca [8 x i8], align 8
define void @f() {
  %narrow = alloca i24, align 4
  %five = alloca <5 x i8>, align 8
  ret void
}
