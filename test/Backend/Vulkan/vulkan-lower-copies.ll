; A short copy goes in steps of up to 16 bytes, and a long one in a loop.
; RUN: clc-opt %s --passes=vulkan-lower-copies --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

; CHECK: load <4 x i32>
; CHECK: load i16
; CHECK: icmp ult i64 %{{.*}}, 64
define void @k(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 18, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 1024, i1 false)
  ret void
}
