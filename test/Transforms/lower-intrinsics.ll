; Freezes and hints go, and other intrinsics become plain instructions.
; RUN: clc-opt %s --passes=lower-intrinsics --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK-LABEL: define i32 @f
; CHECK-NEXT: [[MORE:%.+]] = icmp sgt i32 %a, %b
; CHECK-NEXT: [[MAX:%.+]] = select i1 [[MORE]], i32 %a, i32 %b
; CHECK-NEXT: ret i32 [[MAX]]
define i32 @f(i32 %a, i32 %b, i1 %c) {
  call void @llvm.assume(i1 %c)
  %frozen = freeze i32 %a
  %max = call i32 @llvm.smax.i32(i32 %frozen, i32 %b)
  ret i32 %max
}

; CHECK-LABEL: define i32 @reduce
; CHECK: [[X:%.+]] = extractelement <2 x i32> %v, i32 0
; CHECK: [[Y:%.+]] = extractelement <2 x i32> %v, i32 1
; CHECK: add i32 [[X]], [[Y]]
define i32 @reduce(<2 x i32> %v) {
  %sum = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %v)
  ret i32 %sum
}

declare void @llvm.assume(i1)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.vector.reduce.add.v2i32(<2 x i32>)
