; The loop goes on while its comparison holds.
; RUN: clc-opt %s --passes=ptx-orient-branches --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-nvcl"

; CHECK: icmp ne i32 %next, %end
; CHECK: label %loop, label %done
define void @f(i32 %end) {
start:
  br label %loop
loop:
  %round = phi i32 [ 0, %start ], [ %next, %loop ]
  %next = add i32 %round, 1
  %isLast = icmp eq i32 %next, %end
  br i1 %isLast, label %done, label %loop
done:
  ret void
}
