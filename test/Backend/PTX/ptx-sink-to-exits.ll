; The count of the round that leaves is made on the way out.
; RUN: clc-opt %s --passes=ptx-sink-to-exits --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-nvcl"

; CHECK: br i1 %isFound
; CHECK: %count = add
; CHECK-NEXT: br label %done
define i32 @f(i32 %wanted, i32 %end) {
start:
  br label %loop
loop:
  %round = phi i32 [ 0, %start ], [ %next, %rest ]
  %count = add i32 %round, 1
  %isFound = icmp eq i32 %round, %wanted
  br i1 %isFound, label %done, label %rest
rest:
  %next = add i32 %round, 2
  %isLast = icmp eq i32 %next, %end
  br i1 %isLast, label %done, label %loop
done:
  %result = phi i32 [ %count, %loop ], [ %next, %rest ]
  ret i32 %result
}
