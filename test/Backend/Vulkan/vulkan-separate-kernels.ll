; The second kernel gets a copy.
; RUN: clc-opt %s --passes=vulkan-separate-kernels --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

define internal void @helper() {
  ret void
}

; CHECK:      @first()
; CHECK-NEXT: call void @helper()
define ptx_kernel void @first() {
  call void @helper()
  ret void
}

; CHECK:      @second()
; CHECK-NEXT: call void @helper.1()
define ptx_kernel void @second() {
  call void @helper()
  ret void
}
