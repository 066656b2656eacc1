; The events are passed without their cast to a generic pointer.
; RUN: clc-opt %s --passes=wait-on-private-events --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK-LABEL: define void @f
; CHECK-NEXT: call void @_Z17wait_group_eventsiP9ocl_event(i32 2, {{.*}} %events)
; CHECK-NEXT: ret void
define void @f(i8* %events) {
  %generic = addrspacecast i8* %events to i8 addrspace(4)*
  call void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 2, i8 addrspace(4)* %generic)
  ret void
}

declare void @_Z17wait_group_eventsiPU3AS49ocl_event(i32, i8 addrspace(4)*)
