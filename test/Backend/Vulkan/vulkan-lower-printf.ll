; The record has three words, as the float is not promoted and the string is an id.
; RUN: clc-opt %s --passes=vulkan-lower-printf --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

@format = addrspace(4) constant [6 x i8] c"%f %s\00"
@text = addrspace(4) constant [3 x i8] c"hi\00"
declare i32 @clc.printf(...)

; CHECK: atomicrmw add {{.*}}, i32 3
; CHECK: store float %x
; CHECK: !"hi"
; CHECK: !"%f %s"
define void @k(float %x) {
  %promoted = fpext float %x to double
  call i32 (...) @clc.printf(ptr addrspace(4) @format, double %promoted, ptr addrspace(4) @text)
  ret void
}
