; Only a kernel that needs few registers, and has a loop that mostly computes, is granted more.
; RUN: split-file %s %t && cd %t
; RUN: seq 0 63 | awk '{ print "%%v" $1 + 1 " = fmul float %%v" $1 ", %%v" $1 }' > products
; RUN: sed '/ROUND/r products' kernel.ll > computes.ll
; RUN: clc-opt computes.ll --passes=ptx-grant-registers --verify-each | FileCheck %s
; RUN: clc-opt computes.ll --passes=ptx-check-limits | not FileCheck %s
; CHECK: "ptx-directives"=".reqntid 8, 1, 1\0A.maxnreg 64\0A"

; The limit would spill a wide value that lives through the loop, and the user's own limit stays.
; RUN: sed 's/<4 x/<64 x/' computes.ll > wide.ll
; RUN: sed 's/reqntid 8, 1, 1/maxnreg 24/' computes.ll > limited.ll
; RUN: sed 's/fmul float .*/load volatile float, ptr addrspace(1) %%p/' computes.ll > waits.ll
; RUN: clc-opt wide.ll --passes=ptx-grant-registers | FileCheck %s --check-prefix=SAME
; RUN: clc-opt limited.ll --passes=ptx-grant-registers | FileCheck %s --check-prefix=SAME
; RUN: clc-opt waits.ll --passes=ptx-grant-registers | FileCheck %s --check-prefix=SAME
; SAME: "ptx-directives"="{{[^\\]*}}\0A"

;--- kernel.ll
define ptx_kernel void @k(ptr addrspace(1) %p) "ptx-directives"=".reqntid 8, 1, 1\0A" {
entry:
  %kept = load <4 x float>, ptr addrspace(1) %p
  br label %loop
loop:
  %v0 = phi float [ 2.0, %entry ], [ %v64, %loop ]
  ; ROUND
  %again = fcmp olt float %v64, 9.0
  br i1 %again, label %loop, label %exit
exit:
  store <4 x float> %kept, ptr addrspace(1) %p
  ret void
}
