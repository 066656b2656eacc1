; The builtin is defined, on instructions that Vulkan has.
; RUN: clc-opt %s --passes=vulkan-link-library --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

declare float @__clc_lib_native_exp2_f32(float)

; CHECK: define internal {{.*}} @__clc_lib_native_exp2_f32(
; CHECK: asm "GLSL.Exp2 $1"
define float @k(float %x) {
  %y = call float @__clc_lib_native_exp2_f32(float %x)
  ret float %y
}
