; A table of 65,002 bytes becomes one of 65,000 and one of the rest.
; RUN: sed "s/FILLER/$(printf %%065000d 0)/" %s > %t.ll
; RUN: clc-opt %t.ll --passes=split-long-tables --verify-each | FileCheck %s
; RUN: clc-opt %t.ll | not FileCheck %s

; CHECK: @table = addrspace(2) constant { [65000 x i8], [2 x i8] } { {{.*}}, [2 x i8] c"yz" }
@table = addrspace(2) constant [65002 x i8] c"FILLERyz"
