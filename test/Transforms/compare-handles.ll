; Two events are compared by their bits. Later Clangs make such a comparison too, but their
; parser refuses it; Frontend/null-handles.cl covers those.
; RUN: %if llvm-15 %{ cat %{handle-types} %s | clc-opt - --passes=compare-handles --verify-each \
; RUN:   | FileCheck %s %}
; RUN: %if llvm-15 %{ cat %{handle-types} %s | clc-opt - | not FileCheck %s %}

; CHECK: [[A:%.+]] = load i64
; CHECK: [[B:%.+]] = load i64
; CHECK: icmp ne i64 [[A]], [[B]]
define i1 @f(%event %a, %event %b) {
  %differ = icmp ne %event %a, %b
  ret i1 %differ
}
