; A NAND is tried until the object has not changed in between.
; RUN: clc-opt %s --passes=loop-atomic-updates --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: [[OLD:%.+]] = phi i32
; CHECK: and i32 [[OLD]], %mask
; CHECK: cmpxchg {{.*}}, i32 [[OLD]]
; CHECK: ret i32 [[OLD]]
define i32 @f(i32 addrspace(1)* %object, i32 %mask) {
  %old = atomicrmw nand i32 addrspace(1)* %object, i32 %mask seq_cst
  ret i32 %old
}
