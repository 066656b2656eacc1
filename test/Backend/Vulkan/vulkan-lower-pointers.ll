; An array of one type stays one. A byte among local words is stored with atomics.
; RUN: clc-opt %s --passes=vulkan-lower-pointers --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; CHECK-DAG: addrspace(15) global [8 x i16]
; CHECK-DAG: addrspace(16) global [4 x i32]
@words = internal addrspace(3) global [4 x i32] undef

; CHECK: asm sideeffect "AtomicAnd $ c2 c0 $"
; CHECK: asm sideeffect "AtomicOr $ c2 c0 $"
define ptx_kernel void @k(i64 %i) {
  %shorts = alloca [8 x i16]
  %short = getelementptr i16, ptr %shorts, i64 %i
  store i16 1, ptr %short
  store i32 2, ptr addrspace(3) @words
  %byte = getelementptr i8, ptr addrspace(3) @words, i64 %i
  store i8 3, ptr addrspace(3) %byte
  ret void
}
