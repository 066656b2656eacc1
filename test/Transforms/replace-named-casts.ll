; A cast from one named space to another goes through an integer.
; RUN: clc-opt %s --passes=replace-named-casts --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: [[BITS:%.+]] = ptrtoint {{.*}} %global
; CHECK: inttoptr i64 [[BITS]] to {{.*}}addrspace(3)
define i32 addrspace(3)* @f(i32 addrspace(1)* %global) {
  %local = addrspacecast i32 addrspace(1)* %global to i32 addrspace(3)*
  ret i32 addrspace(3)* %local
}
