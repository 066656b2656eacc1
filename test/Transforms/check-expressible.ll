; What has no form in SPIR-V is an error that names the function.
; RUN: exits 1 clc-opt %s --passes=check-expressible | FileCheck %s --implicit-check-not=error
; RUN: clc-opt %s | not FileCheck %s

; CHECK: error: 'grows' calls alloca
define void @grows(i32 %n) {
  %bytes = alloca i8, i32 %n
  ret void
}

; CHECK: error: 'precise' uses the type fp128
define void @precise(fp128 %x) {
  ret void
}

define void @fine() {
  ret void
}
