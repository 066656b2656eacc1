; Constant memory counts for the module, and local memory for each kernel with what it calls.
; RUN: exits 1 clc-opt %s --passes=ptx-check-limits | FileCheck %s --implicit-check-not=error:
; CHECK: error: 'table' needs 65541 bytes of constant memory {{.*}}, and NVIDIA's GPUs have 65536
; CHECK: error: 'greedy' needs 49153 bytes of local memory {{.*}}, and NVIDIA's GPUs have 49152

@table = addrspace(4) constant [65537 x i8] zeroinitializer
@tile = internal addrspace(3) global [49148 x i8] undef
@flag = internal addrspace(3) global i8 undef

define void @fill() {
  store i8 0, ptr addrspace(3) @tile
  ret void
}

define ptx_kernel void @modest() {
  call void @fill()
  ret void
}

define ptx_kernel void @greedy() {
  call void @fill()
  store i8 0, ptr addrspace(3) @flag
  ret void
}
