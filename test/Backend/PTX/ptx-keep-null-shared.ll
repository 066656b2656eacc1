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

; CHECK: [[ZERO:%.+]] = call i64 asm "mov.u64 $0, 0;"
; CHECK: [[NULL:%.+]] = inttoptr i64 [[ZERO]] to ptr
; CHECK: select i1 %c, ptr [[NULL]], ptr %other
define ptr @choose(i1 %c, ptr %other) {
  %chosen = select i1 %c, ptr addrspacecast (ptr addrspace(3) null to ptr), ptr %other
  ret ptr %chosen
}
