; What an initializer points to lies among the variables, with a relocation.
; RUN: clc-opt %s --passes=vulkan-place-data --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; CHECK: @vulkan.Constants = global [4 x i8] c"\07\00\00\00"
; CHECK: @vulkan.Variables = global [16 x i8] c"\09\00
@plain = internal addrspace(4) constant i32 7
@pointee = internal addrspace(4) constant i32 9
@pointer = internal addrspace(4) constant ptr addrspace(4) @pointee

; CHECK: asm "Launch Constants 0"
; CHECK: !{i32 8, i32 0}
define ptr addrspace(4) @k() {
  ret ptr addrspace(4) @plain
}
