; Structs are selected member by member, and pointers compared as numbers.
; RUN: clc-opt %s --passes=lower-selects --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: select i1 %c, i32
; CHECK: select i1 %c, float
define { i32, float } @choose(i1 %c, { i32, float } %a, { i32, float } %b) {
  %chosen = select i1 %c, { i32, float } %a, { i32, float } %b
  ret { i32, float } %chosen
}

; CHECK: [[A:%.+]] = ptrtoint {{.*}} %a to i64
; CHECK: [[B:%.+]] = ptrtoint {{.*}} %b to i64
; CHECK: icmp ult i64 [[A]], [[B]]
define i1 @compare(i32* %a, i32* %b) {
  %below = icmp ult i32* %a, %b
  ret i1 %below
}
