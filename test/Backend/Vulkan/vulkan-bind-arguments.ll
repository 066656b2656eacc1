; The entry point fetches what the body takes.
; RUN: clc-opt %s --passes=vulkan-bind-arguments --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; CHECK:      define internal void @__clc_id_body(
; CHECK:      define ptx_kernel void @k()
; CHECK-NEXT: call i64 asm "Argument 0"
; CHECK:      call i32 asm "Argument 8"
; CHECK:      call ptr addrspace(3) asm "LocalArgument 2 4"
; CHECK-NEXT: call void @__clc_id_body(
define ptx_kernel void @k(ptr addrspace(1) "vulkan-source"="Argument 0" %buffer,
                          i16 "vulkan-source"="Argument 8" %value,
                          ptr addrspace(3) "vulkan-source"="LocalArgument 2 4" %scratch) {
  ret void
}
