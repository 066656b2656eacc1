; A store through an argument gets a guard, and one within a variable needs none.
; RUN: clc-opt %s --passes=check-bounds --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: define spir_kernel void @k({{.*}} %out, i64 %i, {{.*}}addrspace(1){{.*}})
; CHECK: br i1
; CHECK: call spir_func void @clc.report(
; CHECK: store i32 7
; CHECK-NOT: @clc.report
; CHECK: ret void
define spir_kernel void @k(i32 addrspace(1)* %out, i64 %i) {
  %own = alloca [2 x i32]
  %second = getelementptr [2 x i32], [2 x i32]* %own, i64 0, i64 1
  store i32 7, i32* %second
  %value = load i32, i32* %second
  %element = getelementptr i32, i32 addrspace(1)* %out, i64 %i
  store i32 %value, i32 addrspace(1)* %element
  ret void
}
