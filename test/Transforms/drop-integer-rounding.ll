; Between integers a conversion loses its rounding mode and keeps its saturation.
; RUN: clc-opt %s --passes=drop-integer-rounding --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: call i8 @_Z16convert_char_sati(i32 %whole)
; CHECK: call i8 @_Z20convert_char_sat_rtpf(float %real)
define void @f(i32 %whole, float %real) {
  %a = call i8 @_Z20convert_char_sat_rtpi(i32 %whole)
  %b = call i8 @_Z20convert_char_sat_rtpf(float %real)
  ret void
}

declare i8 @_Z20convert_char_sat_rtpi(i32)
declare i8 @_Z20convert_char_sat_rtpf(float)
