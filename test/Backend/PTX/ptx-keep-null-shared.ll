; Only a pointer that may be null pays for the test.
; RUN: clc-opt %s --passes=ptx-keep-null-shared --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

@cell = addrspace(3) global [2 x i32] undef

; CHECK: asm "cvta.shared.u64
; CHECK: select
; CHECK: addrspacecast ptr addrspace(3) %inside
define void @f(ptr addrspace(3) %any, i64 %i, ptr %out) {
  %first = addrspacecast ptr addrspace(3) %any to ptr
  store volatile ptr %first, ptr %out
  %inside = getelementptr i32, ptr addrspace(3) @cell, i64 %i
  %second = addrspacecast ptr addrspace(3) %inside to ptr
  store volatile ptr %second, ptr %out
  ret void
}
