; A zero lane of a divisor becomes one. A scalar stays.
; RUN: clc-opt %s --passes=guard-vector-divisors --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: sdiv <2 x i32> %x, <i32 3, i32 1>
; CHECK: [[SAFE:%.+]] = select
; CHECK: urem <2 x i32> %q, [[SAFE]]
; CHECK: udiv i32 7, %n
define <2 x i32> @f(<2 x i32> %x, <2 x i32> %y, i32 %n) {
  %q = sdiv <2 x i32> %x, <i32 3, i32 0>
  %r = urem <2 x i32> %q, %y
  %s = udiv i32 7, %n
  ret <2 x i32> %r
}
