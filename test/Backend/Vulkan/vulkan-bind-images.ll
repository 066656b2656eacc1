; A choice between two images becomes a branch, and a volume gets a normalised sampler.
; RUN: clc-opt %s --passes=vulkan-bind-images --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

; CHECK-DAG: asm "Image 1 0 3 0 1 19"
; CHECK-DAG: asm "Image 1 1 3 0 1 19"
; CHECK-DAG: phi <4 x float>
define <4 x float> @k(i1 %which, <3 x i32> %place) {
  %first = call i64 asm "Handle 3 0", "=r"()
  %second = call i64 asm "Handle 3 1", "=r"()
  %sampler = call i64 asm "Handle 32 18", "=r"()
  %image = select i1 %which, i64 %first, i64 %second
  %pixel = call <4 x float> asm "UseHandle 1 3 0", "=r,r,r,r"(i64 %image, i64 %sampler, <3 x i32> %place) readnone
  ret <4 x float> %pixel
}
