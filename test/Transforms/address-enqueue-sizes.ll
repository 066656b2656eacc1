; The sizes of a range are copied into an array of just their number.
; RUN: clc-opt %s --passes=address-enqueue-sizes --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: [[COPY:%.+]] = alloca [2 x i64]
; CHECK-COUNT-2: store i64
; CHECK: [[FIRST:%.+]] = getelementptr inbounds [2 x i64], {{.*}} [[COPY]], i32 0, i32 0
; CHECK: call void @_Z10ndrange_2DPKm({{.*}} %range, {{.*}} [[FIRST]])
define void @f(i8* %range, i64* %sizes) {
  call void @_Z10ndrange_2DPKm(i8* %range, i64* %sizes)
  ret void
}

declare void @_Z10ndrange_2DPKm(i8*, i64*)
