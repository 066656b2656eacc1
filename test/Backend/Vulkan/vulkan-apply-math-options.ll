; By default a float quotient may be rough.
; RUN: clc-opt %s --passes=vulkan-apply-math-options --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; CHECK: fdiv afn float
define ptx_kernel void @k(float %x, ptr %out) {
  %y = fdiv float 3.0, %x
  store float %y, ptr %out
  ret void
}
