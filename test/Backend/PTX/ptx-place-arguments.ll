; A struct that is only read stays where it is. One that is written is copied.
; RUN: clc-opt %s --passes=ptx-place-arguments --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-nvcl"

; CHECK: [[COPY:%.+]] = alloca [4 x i32], align 16
; CHECK: call void @llvm.memcpy.p0.p101.i64(ptr align 16 [[COPY]]
; CHECK: [[PLACE:%.+]] = addrspacecast ptr %read to ptr addrspace(101)
; CHECK: [[GENERIC:%.+]] = addrspacecast ptr addrspace(101) [[PLACE]] to ptr
; CHECK: load i32, ptr [[GENERIC]]
; CHECK: store i32 %value, ptr [[COPY]]
define ptx_kernel void @k(ptr byval([4 x i32]) %read, ptr byval([4 x i32]) align 16 %written) {
  %value = load i32, ptr %read
  store i32 %value, ptr %written
  ret void
}
