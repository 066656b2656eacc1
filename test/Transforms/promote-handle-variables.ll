; A sampler is used as it is, and a number stays in its variable.
; RUN: cat %{handle-types} %s | clc-opt - --passes=promote-handle-variables --verify-each | FileCheck %s
; RUN: cat %{handle-types} %s | clc-opt - | not FileCheck %s

; CHECK-LABEL: define void @f
; CHECK-NEXT: %number = alloca i32
; CHECK-NEXT: call void @use({{.*}} %given)
define void @f(%sampler %given) {
  %variable = alloca %sampler
  %number = alloca i32
  store %sampler %given, %sampler* %variable
  %loaded = load %sampler, %sampler* %variable
  call void @use(%sampler %loaded)
  ret void
}

declare void @use(%sampler)
