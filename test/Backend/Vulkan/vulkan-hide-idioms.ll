; Each idiom that NVIDIA's driver gets wrong is hidden. forms.test checks their values.
; RUN: clc-opt %s --passes=vulkan-hide-idioms --verify-each | FileCheck %s
; RUN: clc-opt %s --passes=ptx-name-handles | not FileCheck %s

@array = internal addrspace(15) global [8 x i32] undef

; CHECK-LABEL: @saturation
; CHECK-NOT:   icmp ugt i64
; CHECK:       icmp eq i32
; CHECK:       icmp ugt i32
define i64 @saturation(i64 %a, i64 %b) {
  %isLarger = icmp ugt i64 %a, %b
  %difference = sub i64 %a, %b
  %result = select i1 %isLarger, i64 %difference, i64 0
  ret i64 %result
}

; CHECK-LABEL: @shift
; CHECK:       bitcast <2 x i32>
define i64 @shift(i32 %a) {
  %wide = sext i32 %a to i64
  %result = shl i64 %wide, 31
  ret i64 %result
}

; CHECK-LABEL: @negation
; CHECK:       BitFieldUExtract $ c0 c16
define i32 @negation(i16 %a) {
  %wide = zext i16 %a to i32
  %result = sub i32 0, %wide
  ret i32 %result
}

; CHECK-LABEL: @swap
; CHECK:       BitFieldUExtract
define i32 @swap(i32 %a) {
  %upper = shl i32 %a, 8
  %shifted = lshr i32 %a, 8
  %lower = and i32 %shifted, 255
  %result = or i32 %upper, %lower
  ret i32 %result
}

; CHECK-LABEL: @choice
; CHECK:       [[INDEX:%.*]] = call i32 asm "BitFieldUExtract
; CHECK-NEXT:  Element {{.*}} i32 [[INDEX]])
define void @choice(i1 %condition) {
  %start = select i1 %condition, i32 4, i32 0
  %index = add i32 %start, 1
  %place = call ptr addrspace(15) asm "Element $ $", "=r,r,r"(ptr addrspace(15) @array, i32 %index)
  store i32 1, ptr addrspace(15) %place
  ret void
}

; CHECK-LABEL: @lowestBit
; CHECK:       BitFieldUExtract $ c0 c1"
define i64 @lowestBit(i64 %a) {
  %bit = and i64 %a, 1
  %result = mul i64 %bit, 96
  ret i64 %result
}

; CHECK-LABEL: @threeWays
; CHECK:       icmp slt
; CHECK:       BitFieldUExtract $ c0 c1"
define i32 @threeWays(i32 %a, i32 %b) {
  %differs = icmp ne i32 %a, %b
  %isLess = icmp slt i32 %a, %b
  %otherwise = zext i1 %differs to i32
  %result = select i1 %isLess, i32 -1, i32 %otherwise
  ret i32 %result
}

; CHECK-LABEL: @remainder
; CHECK:       urem i64
; CHECK:       BitFieldUExtract
define i64 @remainder(i64 %a) {
  %result = urem i64 %a, 3
  ret i64 %result
}

; CHECK-LABEL: @saturationByConstant
; CHECK:       BitFieldUExtract $ c0 c1
define i64 @saturationByConstant(i64 %a) {
  %isZero = icmp eq i64 %a, 0
  %less = add i64 %a, -1
  %result = select i1 %isZero, i64 0, i64 %less
  ret i64 %result
}

; CHECK-LABEL: @signOfShift
; CHECK:       icmp ugt i32
; CHECK:       icmp sgt i32
define i1 @signOfShift(i64 %a) {
  %twice = shl i64 %a, 1
  %result = icmp sgt i64 %twice, 0
  ret i1 %result
}

; CHECK-LABEL: @maskOfTruth
; CHECK:       BitFieldUExtract $ c0 c1{{.*}}(i32 %a)
define i32 @maskOfTruth(i32 %a, i1 %truth) {
  %mask = zext i1 %truth to i32
  %result = and i32 %a, %mask
  ret i32 %result
}

; CHECK-LABEL: @absolute
; CHECK:       BitFieldUExtract $ c0 c1
define i64 @absolute(i64 %a) {
  %isNegative = icmp slt i64 %a, 0
  %negated = sub i64 0, %a
  %result = select i1 %isNegative, i64 %negated, i64 %a
  ret i64 %result
}

; CHECK-LABEL: @lowerHalfOfFloat
; CHECK:       fptosi
define i32 @lowerHalfOfFloat(float %a) {
  %wide = fptoui float %a to i64
  %result = trunc i64 %wide to i32
  ret i32 %result
}

; CHECK-LABEL: @copiedSign
; CHECK:       BitFieldUExtract $ c31 c1
define i32 @copiedSign(i32 %a) {
  %sign = and i32 %a, -2147483648
  %result = or i32 %sign, 1065353216
  ret i32 %result
}

; CHECK-LABEL: @negativeZero
; CHECK:       select i1 %truth, float 1.0{{.*}}, float %
define float @negativeZero(i1 %truth) {
  %result = select i1 %truth, float 1.0, float -0.0
  ret float %result
}

; CHECK-LABEL: @bitsOfNegativeZero
; CHECK:       select i1 %truth, i32 1, i32 %
define float @bitsOfNegativeZero(i1 %truth) {
  %bits = select i1 %truth, i32 1, i32 -2147483648
  %result = bitcast i32 %bits to float
  ret float %result
}

; CHECK-LABEL: @byteOfLong
; CHECK:       BitFieldUExtract $ c0 c8
define i64 @byteOfLong(i32 %a) {
  %byte = and i32 %a, 255
  %result = zext i32 %byte to i64
  ret i64 %result
}

; CHECK-LABEL: @evenness
; CHECK:       BitFieldUExtract $ c0 c1
define i32 @evenness(i64 %a) {
  %word = trunc i64 %a to i32
  %rest = or i32 %word, -2
  %result = add i32 %rest, 1
  ret i32 %result
}

; CHECK-LABEL: @signedSaturation
; CHECK:       BitFieldUExtract $ c0 c1
define i64 @signedSaturation(i64 %a) {
  %isLow = icmp slt i64 %a, -1
  %next = add i64 %a, 1
  %result = select i1 %isLow, i64 %next, i64 0
  ret i64 %result
}

; CHECK-LABEL: @foldedZero
; CHECK-NOT:   float %zero{{$}}
; CHECK:       ret
define float @foldedZero(i1 %truth) {
  %zero = call float asm "GLSL.Ceil $1", "=r,r"(float -0.5)
  %result = select i1 %truth, float -1.0, float %zero
  ret float %result
}
