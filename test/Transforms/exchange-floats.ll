; A float is compared and exchanged by the overload for uint.
; RUN: clc-opt %s --passes=exchange-floats --verify-each | FileCheck %s
; RUN: clc-opt %s | not FileCheck %s

; CHECK: [[BITS:%.+]] = bitcast float %desired to i32
; CHECK: call i1 @_Z30atomic_compare_exchange_strongPU3AS4VU7_AtomicjPU3AS4jj({{.*}}, i32 [[BITS]])
define i1 @f(float addrspace(4)* %object, float addrspace(4)* %expected, float %desired) {
  %done = call i1 @_Z30atomic_compare_exchange_strongPU3AS4VU7_AtomicfPU3AS4ff(
      float addrspace(4)* %object, float addrspace(4)* %expected, float %desired)
  ret i1 %done
}

declare i1 @_Z30atomic_compare_exchange_strongPU3AS4VU7_AtomicfPU3AS4ff(
    float addrspace(4)*, float addrspace(4)*, float)
