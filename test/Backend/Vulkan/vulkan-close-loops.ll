; A value leaves a loop only through a phi of the loop's merge block, which has a second input.
; RUN: clc-opt %s --passes=vulkan-close-loops --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

declare void @vulkan.loop(ptr, ptr)

; CHECK:      [[RESULT:%.*]] = phi i32 [ %value, %exit ], [ 0, %{{.*}} ]
; CHECK-NEXT: ret i32 [[RESULT]]
define i32 @f(ptr %place) {
  br label %header
header:
  call void @vulkan.loop(ptr blockaddress(@f, %merge), ptr blockaddress(@f, %latch))
  br label %body
body:
  %value = load volatile i32, ptr %place
  %isZero = icmp eq i32 %value, 0
  br i1 %isZero, label %latch, label %exit
exit:
  br label %merge
latch:
  br label %header
merge:
  ret i32 %value
}

!clc.options = !{!0}
!0 = !{!"no-int64"}
