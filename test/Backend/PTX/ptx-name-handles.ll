; An image comes from its parameter's name; other numbers are loaded as ever.
; RUN: clc-opt %s --passes=ptx-name-handles --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

declare void @use(i64, i64)

; CHECK: [[IMAGE:%.+]] = call i64 asm "mov.u64 $0, /* handle */ k_param_1;"
; CHECK: call void @use(i64 %number, i64 [[IMAGE]])
define ptx_kernel void @k(i64 %number, i64 "ptx-declaration"=".texref" %image) {
  call void @use(i64 %number, i64 %image)
  ret void
}
