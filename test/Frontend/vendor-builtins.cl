// The functions that are written in OpenCL C give the values of their extensions' specifications.
// REQUIRES: intel-runtime
// RUN: compile-each-level %t %s -cl-ext=+cl_amd_media_ops,+cl_amd_media_ops2,+cl_intel_bfloat16_conversions \
// RUN:   -cl-ext=+cl_arm_integer_dot_product_int8,+cl_arm_integer_dot_product_accumulate_int16 \
// RUN:   -cl-ext=+cl_arm_integer_dot_product_accumulate_saturate_int8
// RUN: %{on-intel-runtime} run-each-level %t k 'uint[25]' uint:0x11223344 uint:0xa0b0c0d1 --hex | FileCheck %s
// CHECK: arg0: 44a0b0c0 a0b0c0d1 3344a0b0 5869798b 00000238 02370001 04030201 00000022
// CHECK-SAME: {{^}} 00000034 fffffffa 00000000 00000ff0 00000005 000001aa 00011d1c 8f8e8d8d
// CHECK-SAME: {{^}} 00080004 0010000c ffffff7a 7fffffff fffffffa 00003f80 00003f82 00000001 3f800000{{$}}

kernel void k(global uint *out, uint a, uint b) {
  *out++ = amd_bitalign(a, b, 8u);
  *out++ = amd_bitalign(a, b, 32u);
  *out++ = amd_bytealign((uint2)a, (uint2)b, (uint2)6).y;
  *out++ = amd_lerp(a, b, 1u);
  *out++ = amd_sad(a, b, 1u);
  *out++ = amd_sadhi(a, b, 1u);
  *out++ = amd_pack((float4)(1, 2, 3, 4));
  *out++ = amd_unpack2(a);
  *out++ = amd_bfe(a, 4u, 8u);
  *out++ = amd_bfe((int)b, 28u, 8u);
  *out++ = amd_bfe(a, 4u, 0u);
  *out++ = amd_bfm(8u, 4u);
  *out++ = amd_median3(9, -3, 5);
  *out++ = amd_msad(a, b & ~0xffu, 0u);
  *out++ = amd_sadw(a, b, 1u);
  *out++ = amd_sadd(a, b, 0u);
  vstore2(as_uint2(amd_qsad(0x0807060504030201ul, 0x03020100u, 0ul)), 0, out), out += 2;

  *out++ = arm_dot((char4)(-128, 2, 3, -4), (char4)(1, 2, -2, 1));
  *out++ = arm_dot_acc_sat((char4)9, (char4)9, INT_MAX - 5);
  *out++ = arm_dot_acc((short2)(-2, 3), (short2)(5, 1), 1);

  // Both lie halfway, and go to the even neighbour.
  *out++ = intel_convert_bfloat16_as_ushort(as_float(0x3f808000));
  *out++ = intel_convert_bfloat162_as_ushort2(as_float(0x3f818000)).x;
  *out++ = isnan(intel_convert_as_bfloat16_float(intel_convert_bfloat16_as_ushort(as_float(0x7f800001))));
  *out++ = as_uint(intel_convert_as_bfloat16_float((ushort)0x3f80));
}
