; Intel's reduction of a short is Khronos's.
; RUN: clc-opt %s --passes=rename-intel-collectives --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: call i16 @_Z20sub_group_reduce_adds(i16 %x)
define i16 @f(i16 %x) {
  %sum = call i16 @_Z26intel_sub_group_reduce_adds(i16 %x)
  ret i16 %sum
}

declare i16 @_Z26intel_sub_group_reduce_adds(i16)
