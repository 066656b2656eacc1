; An imported array of no size gets one element.
; RUN: clc-opt %s --passes=size-imported-arrays --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: @table = external addrspace(2) constant [1 x i32]
@table = external addrspace(2) constant [0 x i32]
