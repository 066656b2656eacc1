// Clang's own builtins become intrinsics that the translator lacks.
// REQUIRES: spirv-runtime
// RUN: compile-each-level %t %s
// RUN: run-each-level %t k 'int[20]' int:2147483647 uint:4026531841 long:-1 'int4[1]:3,-9,4,1' \
// RUN:   | FileCheck %s
// CHECK: arg0: 1 -2147483648 1 0 1 0 1 -2147483633 16777456 31 -1 -9 2147483647 9 0 5 3 -9 4 1{{$}}

kernel void k(global int *out, int big, uint bits, long minusOne, global int4 *lanes) {
  int sum;
  ulong wide;
  long product;
  out[0] = __builtin_add_overflow(big, 1, &sum);
  out[1] = sum;
  out[2] = __builtin_add_overflow(big, bits, &sum);
  out[3] = __builtin_add_overflow(minusOne, (ulong)bits, &wide);
  out[4] = __builtin_mul_overflow(big, big, &sum);
  out[5] = __builtin_mul_overflow(minusOne, (long)big, &product);
  out[6] = __builtin_mul_overflow(minusOne, LONG_MIN, &product);
  out[7] = __builtin_bitreverse32(bits);
  out[8] = __builtin_bswap32(bits);
  out[9] = __builtin_rotateleft32(bits, 4);
  out[10] = __builtin_reduce_add(*lanes);
  out[11] = __builtin_reduce_min(*lanes);
  out[12] = __builtin_elementwise_add_sat(big, big);
  out[13] = __builtin_elementwise_abs(*lanes).y;
  out[14] = __builtin_constant_p(out[0]);
  __builtin_assume(big > 0);
  if (__builtin_expect(big > 0, 1))
    out[15] = __builtin_popcount(bits);
  out[17] = 3, out[18] = -9, out[19] = 4;
  __builtin_memmove(out + 16, out + 17, (big & 3) * sizeof(int));
  __builtin_memset(out + 19, big & 1, big & 1);
  out[19] &= 1;
}
