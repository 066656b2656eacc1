; A local size is between 1 and 1024.
; RUN: clc-opt %s --passes=ptx-bound-work-items --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()

; CHECK: call i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !range [[RANGE:![0-9]+]]
; CHECK: [[RANGE]] = !{i32 1, i32 1025}
define i32 @size() {
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  ret i32 %size
}
