; A local function that only calls itself goes.
; RUN: clc-opt %s --passes=remove-unreachable --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK-NOT: @spare
; CHECK: define void @visible
define internal void @spare() {
  call void @spare()
  ret void
}

define void @visible() {
  ret void
}
