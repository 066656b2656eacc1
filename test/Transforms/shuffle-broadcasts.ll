; Only a broadcast from a lane that is no constant becomes a shuffle.
; RUN: clc-opt %s --passes=shuffle-broadcasts --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: call i32 @_Z17sub_group_shuffleij(i32 %x, i32 %lane)
; CHECK: call i32 @_Z31sub_group_non_uniform_broadcastij(i32 %x, i32 3)
define void @f(i32 %x, i32 %lane) {
  %a = call i32 @_Z31sub_group_non_uniform_broadcastij(i32 %x, i32 %lane)
  %b = call i32 @_Z31sub_group_non_uniform_broadcastij(i32 %x, i32 3)
  ret void
}

declare i32 @_Z31sub_group_non_uniform_broadcastij(i32, i32)
