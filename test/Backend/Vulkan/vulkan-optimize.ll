; A generic pointer whose space is known needs no tag.
; RUN: clc-opt %s --passes=vulkan-optimize --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; CHECK: store i32 1, ptr addrspace(1) %out
define ptx_kernel void @k(ptr addrspace(1) %out) {
  %generic = addrspacecast ptr addrspace(1) %out to ptr
  store i32 1, ptr %generic
  ret void
}
