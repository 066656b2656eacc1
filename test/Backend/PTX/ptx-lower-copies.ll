; A whole struct is loaded by its members.
; RUN: clc-opt %s --passes=ptx-lower-copies --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-nvcl"

; CHECK: load i8
; CHECK: load <2 x float>
define { i8, <2 x float> } @f(ptr %from) {
  %whole = load { i8, <2 x float> }, ptr %from
  ret { i8, <2 x float> } %whole
}
