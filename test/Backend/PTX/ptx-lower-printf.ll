; Vectors become scalars, scalars are promoted as in C, and strings move to global memory.
; RUN: clc-opt %s --passes=ptx-lower-printf --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

target triple = "nvptx64-nvidia-nvcl"

; CHECK: @text_global = internal addrspace(1) constant
; CHECK: @[[FORMAT:.+]] = internal addrspace(1) constant {{.*}} c"%f %s %hd,%hd\00"
@format = internal addrspace(4) constant [12 x i8] c"%f %s %v2hd\00"
@text = internal addrspace(4) constant [2 x i8] c"a\00"

declare i32 @clc.printf(...)

; CHECK: [[RECORD:%.+]] = alloca { double, ptr, i32, i32 }
; CHECK: call i32 @vprintf({{.*}}@[[FORMAT]]{{.*}}, ptr [[RECORD]])
define i32 @f(float %x, <2 x i16> %v) {
  %status = call i32 (...) @clc.printf(ptr addrspace(4) @format, float %x, ptr addrspace(4) @text, <2 x i16> %v)
  ret i32 %status
}
