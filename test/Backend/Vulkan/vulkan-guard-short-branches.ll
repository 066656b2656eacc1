; Only the address that all work-items share is changed.
; RUN: clc-opt %s --passes=vulkan-guard-short-branches --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

; CHECK: add i64 %shared,
; CHECK: load i32, ptr addrspace(17) %second
define void @k(i1 %isThere, i64 %shared) {
  %id = call i32 asm "Builtin 28 0", "=r"()
  %own = zext i32 %id to i64
  br i1 %isThere, label %loads, label %end
loads:
  %first = call ptr addrspace(17) asm "Address $", "=r,r"(i64 %shared)
  %second = call ptr addrspace(17) asm "Address $", "=r,r"(i64 %own)
  load i32, ptr addrspace(17) %first
  load i32, ptr addrspace(17) %second
  br label %end
end:
  ret void
}
