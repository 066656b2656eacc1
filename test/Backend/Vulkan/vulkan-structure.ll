; The barrier stands once, after the loop that work-items leave apart.
; RUN: clc-opt %s --passes=vulkan-structure --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; CHECK:     call void @vulkan.loop(
; CHECK:     call void @vulkan.selection(
; CHECK:     ControlBarrier
; CHECK-NOT: ControlBarrier
define void @k(i1 %early, i1 %late) {
entry:
  br label %top
top:
  br i1 %early, label %end, label %bottom
bottom:
  br i1 %late, label %end, label %top
end:
  call void asm sideeffect "ControlBarrier c2 c2 c264", ""()
  ret void
}
