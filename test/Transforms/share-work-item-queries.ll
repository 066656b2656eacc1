; A hundred calls of one query share a getter.
; RUN: awk '{ for (i = 0; i < (/^  call/ ? 100 : 1); ++i) print }' %s > %t.ll
; RUN: clc-opt %t.ll --passes=share-work-item-queries --verify-each | FileCheck %s
; RUN: clc-opt %t.ll | not FileCheck %s

; CHECK-COUNT-100: call i64 @clc.getter()
; CHECK: define internal i64 @clc.getter()
; CHECK-NEXT: call i64 @_Z13get_global_idj(i32 1)
define void @f() {
  call i64 @_Z13get_global_idj(i32 1)
  ret void
}

declare i64 @_Z13get_global_idj(i32)
