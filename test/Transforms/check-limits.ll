; 255 parameters are allowed, and one more is an error that names the function and the limit.
; RUN: sed "s/(i32)/($(printf 'i32, %%.0s' {1..254})i32)/" %s | clc-opt - --passes=check-limits > %t
; RUN: sed "s/(i32)/($(printf 'i32, %%.0s' {1..255})i32)/" %s > %t.ll
; RUN: exits 1 clc-opt %t.ll --passes=check-limits | FileCheck %s
; RUN: clc-opt %t.ll | not FileCheck %s

; CHECK: error: 'f' has 256 parameters; the limit in SPIR-V is 255
declare void @f(i32)
