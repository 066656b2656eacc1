; One instruction for 32 bits and two for 64. Values/integers.cl checks the results.
; RUN: clc-opt %s --passes=ptx-lower-funnel-shifts --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

declare i32 @llvm.fshr.i32(i32, i32, i32)
declare i64 @llvm.fshl.i64(i64, i64, i64)

; CHECK: asm "shf.r.wrap.b32 $0, $1, $2, $3;", "=r,r,r,r"(i32 %low, i32 %high, i32 %count)
define i32 @narrow(i32 %high, i32 %low, i32 %count) {
  %result = call i32 @llvm.fshr.i32(i32 %high, i32 %low, i32 %count)
  ret i32 %result
}

; CHECK-COUNT-2: asm "shf.l.wrap.b32
define i64 @wide(i64 %x, i64 %count) {
  %result = call i64 @llvm.fshl.i64(i64 %x, i64 %x, i64 %count)
  ret i64 %result
}
