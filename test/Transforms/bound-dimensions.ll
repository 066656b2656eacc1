; Past the third dimension a size is 1, and the query is not made.
; RUN: clc-opt %s --passes=bound-dimensions --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: [[INSIDE:%.+]] = icmp ult i32 %d, 3
; CHECK: [[BOUNDED:%.+]] = select i1 [[INSIDE]], i32 %d, i32 0
; CHECK: [[SIZE:%.+]] = call i64 @_Z15get_global_sizej(i32 [[BOUNDED]])
; CHECK: select i1 [[INSIDE]], i64 [[SIZE]], i64 1
define i64 @f(i32 %d) {
  %size = call i64 @_Z15get_global_sizej(i32 %d)
  ret i64 %size
}

declare i64 @_Z15get_global_sizej(i32)
