; A helper that a kernel calls gets a copy for the space of its argument.
; RUN: clc-opt %s --passes=infer-address-spaces --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: define spir_kernel void @k
; CHECK: call void @[[COPY:.+]]({{.*}}addrspace(1){{.?}} %out)
; CHECK: define internal void @[[COPY]]
; CHECK: store i32 1, {{.*}}addrspace(1)
define spir_kernel void @k(i32 addrspace(1)* %out) {
  %generic = addrspacecast i32 addrspace(1)* %out to i32 addrspace(4)*
  call void @set(i32 addrspace(4)* %generic)
  ret void
}

define internal void @set(i32 addrspace(4)* %place) {
  store i32 1, i32 addrspace(4)* %place
  ret void
}
