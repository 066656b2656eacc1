; Only the declaration that is called stays.
; RUN: clc-opt %s --passes=remove-unused-declarations --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: declare void @called
; CHECK-NOT: declare
define void @f() {
  call void @called()
  ret void
}

declare void @called()
declare void @spare()
