; The block gets an end that the assembler sees.
; RUN: clc-opt %s --passes=ptx-exit-at-unreachable --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

; CHECK:      asm sideeffect "exit;"
; CHECK-NEXT: unreachable
define void @f() {
  unreachable
}
