; A kernel writes to a copy of its struct, and reads the struct itself.
; RUN: clc-opt %s --passes=copy-written-arguments --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK-LABEL: @writes
; CHECK-NEXT: [[COPY:%.+]] = alloca { i32 }
; CHECK: call void @llvm.memcpy
; CHECK: getelementptr { i32 }, {{.*}} [[COPY]],
define spir_kernel void @writes({ i32 }* byval({ i32 }) %s) {
  %field = getelementptr { i32 }, { i32 }* %s, i32 0, i32 0
  store i32 1, i32* %field
  ret void
}

; CHECK-LABEL: @reads
; CHECK-NEXT: load { i32 }, {{.*}} %s
define spir_kernel void @reads({ i32 }* byval({ i32 }) %s) {
  %value = load { i32 }, { i32 }* %s
  ret void
}
