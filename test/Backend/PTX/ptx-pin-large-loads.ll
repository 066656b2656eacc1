; No store takes a load of 128 bytes as it is, unless it copies a struct at once.
; RUN: clc-opt %s --passes=ptx-pin-large-loads --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

; CHECK:      freeze <16 x i64>
; CHECK:      freeze [40 x i32]
; CHECK-NOT:  freeze
; CHECK:      ret void
define void @f(ptr %a, ptr %b) {
  %wide = load <16 x i64>, ptr %a
  store <16 x i64> %wide, ptr %b
  %kept = load [40 x i32], ptr %a
  %narrow = load <16 x i32>, ptr %b
  store <16 x i32> %narrow, ptr %a
  store [40 x i32] %kept, ptr %b
  %copied = load [40 x i32], ptr %a
  store [40 x i32] %copied, ptr %b
  ret void
}
