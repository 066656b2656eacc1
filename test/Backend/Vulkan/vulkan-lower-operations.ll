; Vulkan has no remainder of negative numbers, and counts bits only in words.
; RUN: clc-opt %s --passes=vulkan-lower-operations --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

declare i64 @llvm.ctpop.i64(i64)

; CHECK:         sdiv i64
; CHECK-COUNT-2: call i32 asm "BitCount $"
define i64 @k(i64 %x, i64 %y) {
  %rest = srem i64 %x, %y
  %count = call i64 @llvm.ctpop.i64(i64 %rest)
  ret i64 %count
}
