; Lanes, halves and long integers. forms.test checks the values.
; RUN: clc-opt %s --passes=ptx-expand-operations --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-nvcl"

declare i64 @llvm.fshl.i64(i64, i64, i64)

; CHECK-COUNT-2: fadd float
define <2 x half> @halves(<2 x half> %x) {
  %sum = fadd <2 x half> %x, %x
  ret <2 x half> %sum
}

; CHECK: asm "mul.hi.u64
define i128 @long(i128 %x) {
  %square = mul i128 %x, %x
  ret i128 %square
}

; CHECK-COUNT-2: asm "shf.l.wrap.b32
define i64 @rotate(i64 %x, i64 %count) {
  %result = call i64 @llvm.fshl.i64(i64 %x, i64 %x, i64 %count)
  ret i64 %result
}
