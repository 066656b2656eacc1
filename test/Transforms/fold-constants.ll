; as_char4(0x04030201) is folded in the byte order of the target.
; RUN: clc-opt %s --passes=fold-constants --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: ret <4 x i8> <i8 1, i8 2, i8 3, i8 4>
define <4 x i8> @f() {
  ret <4 x i8> bitcast (<1 x i32> <i32 67305985> to <4 x i8>)
}

@table = addrspace(1) global i32 0

; CHECK: [[ADDRESS:%.+]] = ptrtoint {{.*}} @table to i64
; CHECK: ret i64 [[ADDRESS]]
define i64 @address() {
  ret i64 ptrtoint (i32 addrspace(1)* @table to i64)
}
