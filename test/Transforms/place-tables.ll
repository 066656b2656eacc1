; The table that initialises an array is read from constant memory.
; RUN: clc-opt %s --passes=place-tables --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

@table = private constant i8 7

; CHECK: @[[COPY:table.+]] = private addrspace(2) constant i8 7
; CHECK: call void @llvm.memcpy.{{.*}}addrspace(2){{.*}}@[[COPY]]
define void @f(i8* %out) {
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %out, i8* @table, i64 1, i1 false)
  ret void
}

declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)
