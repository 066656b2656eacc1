; A sum of dot products becomes a chain of dp4a.
; RUN: clc-opt %s --passes=ptx-accumulate-dot-products --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

; CHECK-LABEL: @chain
; CHECK-NEXT: %first = call {{.*}}(i32 %a, i32 %b, i32 %sum)
; CHECK-NEXT: %second = call {{.*}}(i32 %b, i32 %b, i32 %first)
; CHECK-NEXT: ret i32 %second
define i32 @chain(i32 %a, i32 %b, i32 %sum) {
  %first = call i32 asm "dp4a.s32.s32 $0, $1, $2, $3;", "=r,r,r,r"(i32 %a, i32 %b, i32 0)
  %second = call i32 asm "dp4a.s32.s32 $0, $1, $2, $3;", "=r,r,r,r"(i32 %b, i32 %b, i32 0)
  %some = add i32 %sum, %first
  %all = add i32 %second, %some
  ret i32 %all
}

; CHECK-LABEL: @usedTwice
; CHECK-NEXT: (i32 %a, i32 %a, i32 0)
define i32 @usedTwice(i32 %a, i32 %sum) {
  %dot = call i32 asm "dp4a.s32.s32 $0, $1, $2, $3;", "=r,r,r,r"(i32 %a, i32 %a, i32 0)
  %some = add i32 %sum, %dot
  %all = mul i32 %some, %dot
  ret i32 %all
}
