; With opaque pointers a table of null pointers becomes one of numbers. Typed ones need no change.
; RUN: clc-opt %s --passes=retype-null-tables --verify-each | FileCheck %s --check-prefix=%{pointers}
; RUN: clc-opt %s | not FileCheck %s --check-prefix=OPAQUE

; OPAQUE: @table = addrspace(1) global [6 x i64] zeroinitializer
; TYPED: @table = addrspace(1) global [2 x [3 x i32 addrspace(1)*]] zeroinitializer
@table = addrspace(1) global [2 x [3 x i32 addrspace(1)*]] zeroinitializer
