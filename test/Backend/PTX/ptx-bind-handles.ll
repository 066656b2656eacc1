; A handle that is known goes into the instruction, and one that is chosen stays in its register.
; RUN: clc-opt %s --passes=ptx-bind-handles --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

; CHECK: asm "tex.1d.v4.f32.s32 {$0, $1, $2, $3}, [k_param_0, $5, {$6}];"
; CHECK-SAME: (i64 poison, i64 %sampler, i32 %x)
define { float, float, float, float } @k(i64 %sampler, i32 %x) {
  %image = call i64 asm "mov.u64 $0, /* handle */ k_param_0;", "=l"()
  %pixel = call { float, float, float, float } asm "tex.1d.v4.f32.s32 {$0, $1, $2, $3}, [$4, $5, {$6}];", "=f,=f,=f,=f,l,l,r"(i64 %image, i64 %sampler, i32 %x)
  ret { float, float, float, float } %pixel
}
