; Tables move if they are libclc's, whose reads are then bounded, or if they don't fit.
; RUN: clc-opt %s --passes=ptx-move-tables --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-lower-printf | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

; CHECK: @__clc_id1 = internal addrspace(4)
; CHECK-NOT: addrspace(4) constant
@__clc_id1 = internal addrspace(4) constant [4 x i32] zeroinitializer
@__clc_id2 = internal addrspace(4) constant [16384 x i32] zeroinitializer
@EXP_TBL = internal addrspace(4) constant [8 x i32] zeroinitializer

; CHECK: %a = load i32, ptr addrspace(4)
; CHECK: getelementptr i32, ptr addrspace(1) @__clc_id2_global, i32 %i
; CHECK: %b = load i32, ptr addrspace(1)
; CHECK: @llvm.umin.i32(i32 {{%.+}}, i32 28)
; CHECK: %c = load i32, ptr addrspace(1)
define i32 @f(i32 %i) {
  %small = getelementptr i32, ptr addrspace(4) @__clc_id1, i32 %i
  %a = load i32, ptr addrspace(4) %small
  %large = getelementptr i32, ptr addrspace(4) @__clc_id2, i32 %i
  %b = load i32, ptr addrspace(4) %large
  %library = getelementptr i32, ptr addrspace(4) @EXP_TBL, i32 %i
  %c = load i32, ptr addrspace(4) %library
  %ab = add i32 %a, %b
  %sum = add i32 %ab, %c
  ret i32 %sum
}
