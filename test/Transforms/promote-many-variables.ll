; In a function of 250 variables and 500 blocks, each variable becomes a phi.
; RUN: for n in $(seq 250); do sed -n "/^; VARIABLE/{s///; s/N/$n/gp}" %s; done > %t.variables
; RUN: for n in $(seq 250); do sed -n "/^; BLOCKS/{s///; s/N/$n/gp}" %s; done > %t.blocks
; RUN: sed -e '/^entry:/r %t.variables' -e '/^  ; The blocks/r %t.blocks' %s > %t.ll
; RUN: clc-opt %t.ll --passes=promote-many-variables --verify-each | FileCheck %s
; RUN: clc-opt %t.ll | not FileCheck %s

; VARIABLE  %xN = alloca i32
; BLOCKS    store i32 0, i32* %xN
; BLOCKS    br i1 %flag, label %thenN, label %joinN
; BLOCKS  thenN:
; BLOCKS    store i32 N, i32* %xN
; BLOCKS    br label %joinN
; BLOCKS  joinN:

; CHECK-NOT:   = alloca
; CHECK-LABEL: join7:
; CHECK-NEXT:  [[VALUE:%.*]] = phi i32 [ 0, %join6 ], [ 7, %then7 ]
; CHECK:       ret i32 [[VALUE]]
define i32 @f(i1 %flag) {
entry:
  ; The blocks
  %result = load i32, i32* %x7
  ret i32 %result
}
