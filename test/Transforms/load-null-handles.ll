; The null queue is loaded from a variable that holds zero.
; RUN: cat %{handle-types} %s | clc-opt - --passes=load-null-handles --verify-each | FileCheck %s
; RUN: cat %{handle-types} %s | clc-opt - | not FileCheck %s

; CHECK: store i64 0,
; CHECK: [[QUEUE:%.+]] = load
; CHECK: ret {{.*}} [[QUEUE]]
define %queue @f() {
  ret %queue zeroinitializer
}
