; Of 256 parameters, the last two are passed in a struct.
; RUN: sed "s/MANY/$(printf 'i32, %%.0s' {1..254})/" %s > %t.ll
; RUN: clc-opt %t.ll --passes=pack-parameters --verify-each | FileCheck %s
; RUN: clc-opt %t.ll | not FileCheck %s

; CHECK: [[FIELD:%.+]] = getelementptr {{.*}}{ i8, float }, {{.*}}, i32 0, i32 1
; CHECK: [[LAST:%.+]] = load float, {{.*}} [[FIELD]]
; CHECK: ret float [[LAST]]
define float @f(MANY i8 %small, float %last) {
  ret float %last
}
