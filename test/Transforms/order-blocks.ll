; Blocks follow those that lead to them, variables come first, and dead blocks go.
; RUN: clc-opt %s --passes=order-blocks --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: {{^}}entry:
; CHECK-NEXT: alloca
; CHECK: {{^}}first:
; CHECK: {{^}}second:
; CHECK-NOT: {{^}}dead:
define i32 @f(i32 %x) {
entry:
  %a = add i32 %x, 1
  %variable = alloca i32
  br label %first
second:
  ret i32 %b
first:
  %b = add i32 %a, 1
  br label %second
dead:
  br label %dead
}
