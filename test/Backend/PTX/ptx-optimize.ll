; The call, the generic pointer and the private array all go, though the loop is long.
; RUN: clc-opt %s --passes=ptx-optimize --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

; CHECK-NOT: {{alloca|@put|addrspacecast|phi}}
; CHECK: store i32 %x, ptr addrspace(1) %out
; CHECK-NOT: {{alloca|@put|addrspacecast|phi}}
define internal void @put(ptr %to, i32 %x) {
  store i32 %x, ptr %to
  ret void
}

define ptx_kernel void @k(ptr addrspace(1) %out, i32 %x) {
entry:
  %array = alloca [400 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr %array, i32 %i
  %value = xor i32 %x, %i
  store i32 %value, ptr %element
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 400
  br i1 %again, label %loop, label %end
end:
  %first = load i32, ptr %array
  %generic = addrspacecast ptr addrspace(1) %out to ptr
  call void @put(ptr %generic, i32 %first)
  ret void
}
