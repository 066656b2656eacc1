; Neighbours are loaded at once, and the stack is reached in its own space, without atomics.
; RUN: clc-opt %s --passes=ptx-join-accesses --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-nvcl"

; CHECK: load <2 x i32>, ptr addrspace(1)
; CHECK-NOT: atomicrmw
; CHECK: store i32 {{.*}}, ptr addrspace(5)
define i32 @f(ptr addrspace(1) %pair, i64 %i) {
  %array = alloca [8 x i32]
  %first = load i32, ptr addrspace(1) %pair, align 8
  %next = getelementptr inbounds i32, ptr addrspace(1) %pair, i64 1
  %second = load i32, ptr addrspace(1) %next, align 4
  %sum = add i32 %first, %second
  %place = getelementptr i32, ptr %array, i64 %i
  %old = atomicrmw add ptr %place, i32 %sum monotonic
  ret i32 %old
}
