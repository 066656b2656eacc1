; A pair of halves stays one word in a loop that computes on pairs.
; RUN: clc-opt %s --passes=ptx-keep-half-pairs --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-check-limits | not FileCheck %s

; CHECK-LABEL: @packed
; CHECK: [[START:%.*]] = bitcast <4 x half> %start to <2 x i32>
; CHECK: phi <2 x i32> [ [[START]], %entry ]
define <4 x half> @packed(<4 x half> %start, i1 %again) {
entry:
  br label %loop
loop:
  %sum = phi <4 x half> [ %start, %entry ], [ %next, %loop ]
  %pairs = bitcast <4 x half> %sum to <2 x i32>
  %changed = add <2 x i32> %pairs, %pairs
  %next = bitcast <2 x i32> %changed to <4 x half>
  br i1 %again, label %loop, label %done
done:
  ret <4 x half> %sum
}

; CHECK-LABEL: @apart
; CHECK: phi <2 x half>
define <2 x half> @apart(<2 x half> %start, i1 %again) {
entry:
  br label %loop
loop:
  %sum = phi <2 x half> [ %start, %entry ], [ %next, %loop ]
  %next = fadd <2 x half> %sum, %sum
  br i1 %again, label %loop, label %done
done:
  ret <2 x half> %sum
}
