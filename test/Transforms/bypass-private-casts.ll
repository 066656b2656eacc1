; A global object is read where it lies, and not through a private pointer.
; RUN: clc-opt %s --passes=bypass-private-casts --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: load i32, {{.*}}addrspace(1){{.?}} %object
define i32 @f(i32 addrspace(1)* %object) {
  %private = addrspacecast i32 addrspace(1)* %object to i32*
  %value = load i32, i32* %private
  ret i32 %value
}
