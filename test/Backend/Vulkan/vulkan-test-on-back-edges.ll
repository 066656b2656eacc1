; The test at the end of a round moves to the back edge, unless its exit does more than leave.
; RUN: clc-opt %s --passes=vulkan-test-on-back-edges --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

declare void @vulkan.loop(ptr, ptr)
declare void @vulkan.selection(ptr)

; CHECK:      %isZero = icmp
; CHECK-NEXT: br label %latch
; CHECK:      latch:
; CHECK-NEXT: br i1 %isZero, label %header, label %merge
; CHECK:      phi i32 [ %value, %latch ]
define i32 @plain(ptr %place) {
  br label %header
header:
  call void @vulkan.loop(ptr blockaddress(@plain, %merge), ptr blockaddress(@plain, %latch))
  br label %body
body:
  %value = load volatile i32, ptr %place
  %isZero = icmp eq i32 %value, 0
  call void @vulkan.selection(ptr blockaddress(@plain, %joined))
  br i1 %isZero, label %again, label %exit
again:
  br label %joined
exit:
  br label %merge
joined:
  br label %latch
latch:
  br label %header
merge:
  %result = phi i32 [ %value, %exit ]
  ret i32 %result
}

; CHECK: br i1 %isDone, label %exit, label %again
define void @storing(ptr %place, i1 %isDone) {
  br label %header
header:
  call void @vulkan.loop(ptr blockaddress(@storing, %merge), ptr blockaddress(@storing, %latch))
  br label %body
body:
  call void @vulkan.selection(ptr blockaddress(@storing, %joined))
  br i1 %isDone, label %exit, label %again
exit:
  store i32 1, ptr %place
  br label %merge
again:
  br label %joined
joined:
  br label %latch
latch:
  br label %header
merge:
  ret void
}
