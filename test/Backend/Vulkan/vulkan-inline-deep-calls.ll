; A kernel's calls stay under 20 nested branches, and all go under 80.
; RUN: for depth in 10 40; do \
; RUN:   (cat %s; for name in outer inner; do \
; RUN:     echo "define internal void @$name(ptr %%flag) noinline {"; \
; RUN:     for level in $(seq $depth); do \
; RUN:       echo "%%stays$level = load volatile i1, ptr %%flag"; \
; RUN:       echo "br i1 %%stays$level, label %%level$level, label %%end level$level:"; done; \
; RUN:     [ $name = inner ] || echo "call void @inner(ptr %%flag)"; \
; RUN:     echo "store i1 0, ptr %%flag br label %%end end: ret void }"; done) > %t.$depth.ll; done
; RUN: clc-opt %t.10.ll --passes=vulkan-inline-deep-calls --verify-each | grep -c 'call void' | grep -x 2
; RUN: clc-opt %t.40.ll --passes=vulkan-inline-deep-calls --verify-each | FileCheck %s
; RUN: clc-opt %t.40.ll --passes=ptx-name-handles | not FileCheck %s

; CHECK:     void @k(
; CHECK-NOT: call void
define ptx_kernel void @k(ptr %flag) {
  call void @outer(ptr %flag)
  ret void
}
