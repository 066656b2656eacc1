// Unions and partial copies make the optimiser use integers of 24 or 56 bits and vectors of five
// lanes; Clang's extensions let the source name such types too.
// REQUIRES: spirv-runtime
// RUN: compile-each-level %t %s
// RUN: run-each-level %t k --hex 'uint[12]' 'uint8[1]:iota' ulong:0x1122334455667788 int:3 \
// RUN:   | FileCheck %s
// CHECK: arg0: 556677ab 11223344 00000000 00000001 00000002 00000003 00000004
// CHECK-SAME: 0000000c fff33bc4 00000005 00667788 09000000

typedef struct { uint word[5]; } Five;
typedef uint uint5 __attribute__((ext_vector_type(5)));

kernel void k(global uint *out, global uint8 *in, ulong x, int n) {
  union { ulong whole; uchar part[8]; } bytes = {x};
  bytes.part[0] = 0xab;
  *(global ulong *)out = bytes.whole;

  union { uint8 vector; Five five; uchar byte[32]; } lanes = {*in};
  *(global Five *)(out + 2) = lanes.five;

  uint5 sum = 1;
  for (int i = 0; i < n; ++i)
    sum += (uint5){in->s0, in->s1, in->s2, in->s3, in->s4} - (uint5){0, 0, 0, 1, 0};
  out[7] = sum[n] + sum.s1 + lanes.byte[4];

  _BitInt(24) narrow = (_BitInt(24))(x << 1);
  for (int i = 1; i < n; ++i)
    narrow /= (_BitInt(24))2;
  out[8] = narrow;
  switch ((unsigned _BitInt(3))(n + 10)) {
  case 5: out[9] = 5; break;
  case 1: out[9] = 1; break;
  }
  __builtin_memcpy((uchar *)&n, &x, 3);
  out[10] = n;
  out[11] = as_uint(as_uchar4(9).wzyx);
}
