; Vectors of three get their fourth lane, however deep they lie.
; RUN: clc-opt %s --passes=ptx-pad-initializers --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

; RUN: (cat %s; echo '@p = addrspace(1) global <{ i8, ptr addrspace(4) }> <{ i8 0, ptr addrspace(4) @table }>') > %t.ll
; RUN: exits 1 clc-opt %t.ll --passes=ptx-pad-initializers | FileCheck %s --check-prefix=PACKED
; PACKED: 'p' has an address in a packed struct

; CHECK: @table = {{.*}} [<4 x i8> <i8 1, i8 2, i8 3, i8 0>, <4 x i8> zeroinitializer], i8 4 }
@table = addrspace(4) constant { [2 x <3 x i8>], i8 } { [2 x <3 x i8>] [<3 x i8> <i8 1, i8 2, i8 3>, <3 x i8> zeroinitializer], i8 4 }
