; A variable gets the alignment of its widest access.
; RUN: clc-opt %s --passes=ptx-align-variables --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

; CHECK: @tile = {{.*}} align 16
@tile = internal addrspace(3) global [8 x float] undef, align 4

; CHECK: alloca [8 x i32], align 16
define void @copy(i32 %i) {
  %words = alloca [8 x i32], align 4
  %from = getelementptr <4 x i32>, ptr %words, i32 %i
  %four = load <4 x i32>, ptr %from, align 16
  %to = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %i
  store <4 x i32> %four, ptr addrspace(3) %to, align 16
  ret void
}
