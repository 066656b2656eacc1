; An array of no size is indexed as a pointer to its elements.
; RUN: clc-opt %s --passes=index-empty-arrays --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: getelementptr i32, {{.*}}, i64 %i
define i32* @f([0 x i32]* %array, i64 %i) {
  %element = getelementptr [0 x i32], [0 x i32]* %array, i64 0, i64 %i
  ret i32* %element
}
