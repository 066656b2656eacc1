; Equal calls in two branches stay there if work-items make them together.
; RUN: clc-opt %s --passes=ptx-keep-branches-apart --verify-each > %t.ll
; RUN: clc-opt %t.ll --passes=ptx-optimize | FileCheck %s
; RUN: clc-opt %s --passes=ptx-optimize | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

declare i32 @together() convergent
declare i32 @alone()

; CHECK:         call i32 @alone()
; CHECK-NOT:     call i32 @alone()
; CHECK-COUNT-2: call i32 @together()
; CHECK:         nomerge
define i32 @f(i1 %first) {
  br i1 %first, label %one, label %other
one:
  %a = call i32 @alone()
  %b = call i32 @together()
  ret i32 %b
other:
  %c = call i32 @alone()
  %d = call i32 @together()
  ret i32 %d
}
