; Calls are inlined, variables promoted and constants folded.
; RUN: clc-opt %s --passes=optimize --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

define internal i32 @twice(i32 %x) {
  %sum = add i32 %x, %x
  ret i32 %sum
}

; CHECK-LABEL: define i32 @f
; CHECK-NEXT: ret i32 42
define i32 @f() {
  %variable = alloca i32
  store i32 21, i32* %variable
  %value = load i32, i32* %variable
  %result = call i32 @twice(i32 %value)
  ret i32 %result
}
