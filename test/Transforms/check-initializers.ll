; An initializer may hold an address, but not lead back to its own.
; RUN: exits 1 clc-opt %s --passes=check-initializers | FileCheck %s --implicit-check-not=error
; RUN: clc-opt %s | not FileCheck %s

; CHECK: error: 'a' has an initializer that leads back to its own address
@a = global i8* bitcast (i8** @b to i8*)
@b = global i8* bitcast (i8** @a to i8*)

@number = global i32 1
@fine = global i32* @number
