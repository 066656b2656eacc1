; A handle that went through a variable and a call stands at its use.
; RUN: clc-opt %s --passes=vulkan-expose-handles --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; CHECK:      [[IMAGE:%.*]] = call i64 asm "Handle 2 0"
; CHECK-NEXT: asm "UseHandle 4 2 0", "=r,r"(i64 [[IMAGE]])
define i32 @k() {
  %kept = alloca i64
  %image = call i64 asm "Handle 2 0", "=r"()
  store i64 %image, ptr %kept
  %order = call i32 @orderOf(ptr %kept)
  ret i32 %order
}

define internal i32 @orderOf(ptr %kept) alwaysinline {
  %image = load i64, ptr %kept
  %order = call i32 asm "UseHandle 4 2 0", "=r,r"(i64 %image)
  ret i32 %order
}
