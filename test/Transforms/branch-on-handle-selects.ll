; A select of events becomes a branch and a phi.
; RUN: cat %{handle-types} %s | clc-opt - --passes=branch-on-handle-selects --verify-each | FileCheck %s
; RUN: cat %{handle-types} %s | clc-opt - | not FileCheck %s

; CHECK: br i1 %c, label %[[TAKEN:[0-9]+]]
; CHECK: phi {{.*}} [ %a, %[[TAKEN]] ], [ %b, %entry ]
define %event @f(i1 %c, %event %a, %event %b) {
entry:
  %chosen = select i1 %c, %event %a, %event %b
  ret %event %chosen
}
