; Only a function with more than 4,096 accesses in a block is kept from the vectoriser.
; RUN: with() { awk '/^  ; stores/ { while (n--) print "store i8 0, ptr %%a" } 1' n=$1 %s > %t.ll; }
; RUN: with 4097 && clc-opt %t.ll --passes=ptx-spare-long-blocks --verify-each | FileCheck %s
; RUN: with 4096 && clc-opt %t.ll --passes=ptx-spare-long-blocks | not FileCheck %s

; CHECK: attributes {{.*}} noimplicitfloat

target triple = "nvptx64-nvidia-nvcl"

define void @f(ptr %a) {
  ; stores
  ret void
}
