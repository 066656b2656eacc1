; CLK_ADDRESS_CLAMP_TO_EDGE alone gains CLK_FILTER_NEAREST; a linear filter stays.
; RUN: cat %{handle-types} %s | clc-opt - --passes=complete-samplers --verify-each | FileCheck %s
; RUN: cat %{handle-types} %s | clc-opt - | not FileCheck %s

; CHECK: @__translate_sampler_initializer(i32 18)
; CHECK: @__translate_sampler_initializer(i32 34)
define void @f() {
  %plain = call %sampler @__translate_sampler_initializer(i32 2)
  %linear = call %sampler @__translate_sampler_initializer(i32 34)
  ret void
}

declare %sampler @__translate_sampler_initializer(i32)
