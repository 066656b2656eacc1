; The way into the middle passes the new header.
; RUN: clc-opt %s --passes=vulkan-give-loops-one-entry --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; CHECK:      entry:
; CHECK-NEXT: br i1 %skips, label %{{[0-9]+}}, label %{{[0-9]+}}
; CHECK:      top:
; CHECK-NEXT: br label %middle
define void @k(i1 %skips, i1 %again) {
entry:
  br i1 %skips, label %middle, label %top
top:
  br label %middle
middle:
  br i1 %again, label %top, label %end
end:
  ret void
}
