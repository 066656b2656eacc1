; A generic pointer is compared as it is, and the other side becomes generic.
; RUN: clc-opt %s --passes=compare-as-generic --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: [[WIDE:%.+]] = addrspacecast {{.*}} %global to {{.*}}addrspace(4)
; CHECK: icmp eq {{.*}}addrspace(4){{.?}} %generic, [[WIDE]]
define i1 @f(i32 addrspace(4)* %generic, i32 addrspace(1)* %global) {
  %narrow = addrspacecast i32 addrspace(4)* %generic to i32 addrspace(1)*
  %same = icmp eq i32 addrspace(1)* %narrow, %global
  ret i1 %same
}
