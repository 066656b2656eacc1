; restrict stays where nothing waits, and on what a kernel only reads.
; RUN: clc-opt %s --passes=ptx-drop-shared-restrict --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

declare void @__clc_lib_barrier()

; CHECK: @waits(ptr addrspace(1) %p)
define void @waits(ptr addrspace(1) noalias %p) {
  call void @__clc_lib_barrier()
  store i32 0, ptr addrspace(1) %p
  ret void
}

; CHECK: @shares(ptr addrspace(1) noalias %in, ptr addrspace(1) %out)
; CHECK: call void @waits(ptr addrspace(1) %out)
define ptx_kernel void @shares(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %x = load i32, ptr addrspace(1) %in
  call void @waits(ptr addrspace(1) noalias %out)
  ret void
}

; CHECK: @alone(ptr addrspace(1) noalias %out)
define ptx_kernel void @alone(ptr addrspace(1) noalias %out) {
  store i32 0, ptr addrspace(1) %out
  ret void
}
