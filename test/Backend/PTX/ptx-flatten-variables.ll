; Variables become bytes, with all their padding, or words and addresses.
; RUN: clc-opt %s --passes=ptx-flatten-variables --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

; RUN: (cat %s; echo '@p = addrspace(1) global <{ i8, ptr addrspace(4) }> <{ i8 0, ptr addrspace(4) @table }>') > %t.ll
; RUN: exits 1 clc-opt %t.ll --passes=ptx-flatten-variables | grep "'p' has an address in a packed struct"
; RUN: (cat %s; echo '@p = addrspace(1) global i32 ptrtoint (ptr addrspace(4) @table to i32)') > %t.ll
; RUN: exits 1 clc-opt %t.ll --passes=ptx-flatten-variables | grep "'p' has an initializer that computes"
; RUN: (cat %s; echo '@p = addrspace(1) global { i8, [999999999 x i8] } { i8 1, [999999999 x i8] zeroinitializer }') > %t.ll
; RUN: exits 1 clc-opt %t.ll --passes=ptx-flatten-variables | grep "'p' has an initializer of 1000000000 bytes"

target triple = "nvptx64-nvidia-nvcl"

; CHECK: @table = {{.*}} c"\01\02\03\00\00\00\00\00\04\00\00\00"
@table = addrspace(4) constant { [2 x <3 x i8>], i8 } { [2 x <3 x i8>] [<3 x i8> <i8 1, i8 2, i8 3>, <3 x i8> zeroinitializer], i8 4 }
; CHECK: @triple = {{.*}} [16 x i8] undef
@triple = addrspace(3) global <3 x float> undef
@numbers = addrspace(1) global [3 x i32] zeroinitializer
; CHECK: @last = {{.*}} { i64 7, ptr addrspace(1) getelementptr {{.*}}(i8, ptr addrspace(1) @numbers, i64 8) }
@last = addrspace(1) global { i8, ptr } { i8 7, ptr addrspacecast (ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @numbers, i64 2) to ptr) }
