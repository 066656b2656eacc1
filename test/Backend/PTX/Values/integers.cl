// Rotations by counts beyond the width, saturation, and conversions in each rounding mode.
// REQUIRES: intel-runtime, ptxas
// RUN: assembles %t %s 
// RUN: compile-each-level %t %s 
// RUN: %{run} k 'long[12]' ulong:0x0123456789abcdef int:100 --hex | FileCheck %s
// CHECK: arg0: 9abcdef012345678 123456789abcdef0 f0123456789abcde
// CHECK-SAME: 7fffffffffffffff 8000000000000000 ffffffffffffffff 00014b66dc33f6ac
// CHECK-SAME: 000000000000007f 0000000000000000 000000004b800001 00000000cb800001 0000000000000009

kernel void k(global long *out, ulong x, int hundred) {
  *out++ = rotate(x, (ulong)hundred);
  *out++ = rotate(x, (ulong)hundred - 32);
  *out++ = x >> (hundred - 96) | x << (160 - hundred);
  *out++ = mad_sat((long)x, (long)x, -1l);
  *out++ = mad_sat((long)x, -(long)x, 1l);
  *out++ = mad_sat(x, (ulong)hundred, ~0ul - 1);
  *out++ = mul_hi(x, x);
  *out++ = convert_char_sat(x);
  *out++ = convert_uint_sat_rtn(-0.5f * hundred);
  *out++ = as_uint(convert_float_rtp(16777117 + hundred));
  *out++ = as_uint(convert_float_rtn(-16777117 - hundred));
  *out++ = convert_int_rtp(hundred / 12.0);
}
