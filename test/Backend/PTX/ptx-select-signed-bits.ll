; The optimiser makes this of a vector comparison that is converted to float.
; RUN: clc-opt %s --passes=ptx-select-signed-bits --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

; CHECK: select i1 %bit, float -1.0{{.*}}, float 0.0
define float @f(i1 %bit) {
  %number = sitofp i1 %bit to float
  ret float %number
}
