; Other compilers' modules keep a bool in memory.
; RUN: clc-opt %s --passes=ptx-widen-bit-loads --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

; CHECK: load volatile i8, ptr %p, align 1
define i1 @f(ptr %p) {
  %bit = load volatile i1, ptr %p, align 1
  ret i1 %bit
}
