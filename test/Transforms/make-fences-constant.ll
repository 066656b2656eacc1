; A switch picks the barrier with those flags, or else the strongest.
; RUN: clc-opt %s --passes=make-fences-constant --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: switch i32 %flags, label %[[OTHER:[0-9]+]]
; CHECK: i32 2, label %[[GLOBAL:[0-9]+]]
; CHECK: {{^}}[[GLOBAL]]:
; CHECK-NEXT: call void @_Z7barrierj(i32 2)
; CHECK: {{^}}[[OTHER]]:
; CHECK-NEXT: call void @_Z7barrierj(i32 7)
define void @f(i32 %flags) {
  call void @_Z7barrierj(i32 %flags)
  ret void
}

declare void @_Z7barrierj(i32)
