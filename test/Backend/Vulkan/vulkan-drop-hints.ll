; An assumption goes.
; RUN: clc-opt %s --passes=vulkan-drop-hints --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

declare void @llvm.assume(i1)

; CHECK: define void @k
; CHECK-NEXT: ret void
define void @k(i1 %holds) {
  call void @llvm.assume(i1 %holds)
  ret void
}
