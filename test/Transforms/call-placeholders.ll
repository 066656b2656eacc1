; A reading of the clock stands for OpReadClockKHR, 5056, with the scope Device.
; RUN: clc-opt %s --passes=call-placeholders --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: call i64 @"clc.op.5056 {{.*}}"(i32 1)
define i64 @f() {
  %time = call i64 @_Z17clock_read_devicev()
  ret i64 %time
}

declare i64 @_Z17clock_read_devicev()
