; Each table that a wide load may read gets its alignment, and none loses its own.
; RUN: clc-opt %s --passes=vulkan-align-variables --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=vulkan-round-once | not FileCheck %s

; CHECK: @bytes = {{.*}} align 8
; CHECK: @aligned = {{.*}} align 64
@bytes = internal addrspace(4) constant [16 x i8] zeroinitializer, align 1
@aligned = internal addrspace(4) constant [16 x i8] zeroinitializer, align 64

define i64 @read(i1 %isFirst) {
  %table = select i1 %isFirst, ptr addrspace(4) @bytes, ptr addrspace(4) @aligned
  %result = load i64, ptr addrspace(4) %table, align 8
  ret i64 %result
}
