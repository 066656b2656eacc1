; A barrier lets other work-items write through the pointer.
; RUN: clc-opt %s --passes=vulkan-drop-shared-restrict --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; CHECK: @k(ptr addrspace(1) %shared)
define ptx_kernel void @k(ptr addrspace(1) noalias %shared) {
  store i32 1, ptr addrspace(1) %shared
  call void asm sideeffect "ControlBarrier c2 c2 c328", ""() convergent
  ret void
}
