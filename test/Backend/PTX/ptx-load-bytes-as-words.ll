; Only a vector of 16 bytes that lacks its alignment changes.
; RUN: clc-opt %s --passes=ptx-load-bytes-as-words --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

; CHECK:      [[WORDS:%.*]] = load <4 x i32>, ptr %a, align 1
; CHECK-NEXT: bitcast <4 x i32> [[WORDS]] to <16 x i8>
; CHECK-NEXT: load <16 x i8>, ptr %b, align 16
define <16 x i8> @f(ptr %a, ptr %b) {
  %loose = load <16 x i8>, ptr %a, align 1
  %aligned = load <16 x i8>, ptr %b, align 16
  %sum = add <16 x i8> %loose, %aligned
  ret <16 x i8> %sum
}
