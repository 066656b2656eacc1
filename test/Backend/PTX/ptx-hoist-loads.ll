; A load moves up with its address, but not past a store.
; RUN: clc-opt %s --passes=ptx-hoist-loads --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

; CHECK:      %a = load
; CHECK-NEXT: %second = getelementptr
; CHECK-NEXT: %b = load
; CHECK-NEXT: %square = fmul
; CHECK-NEXT: store
; CHECK-NEXT: %c = load
define void @f(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %a = load float, ptr addrspace(1) %p
  %square = fmul float %a, %a
  %second = getelementptr float, ptr addrspace(1) %p, i64 1
  %b = load float, ptr addrspace(1) %second
  store float %square, ptr addrspace(1) %second
  %c = load float, ptr addrspace(1) %second
  br label %loop
}
