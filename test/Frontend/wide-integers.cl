// `long long` has 128 bits in OpenCL C, and SPIR-V has no such type.
// REQUIRES: spirv-runtime
// RUN: compile-each-level %t %s
// RUN: spirv-dis %t.O0.spv | FileCheck %s --check-prefix=TYPES
// TYPES-NOT: {{OpTypeInt 128|ArbitraryPrecision|arbitrary_precision}}
// RUN: run-each-level %t k 'ulong[16]' 'float[3]' ulong:18446744073709551557 ulong:1000003 int:70 \
// RUN:   | FileCheck %s
// CHECK: arg0: 1000002 18446744073650551439 178136169051924975 64000192 18446799284814177 18446744073609551357
// CHECK-SAME: 18428297274424737439 18446744073709550945 18446744073709535990
// CHECK-SAME: 1 3 1024 4480 2 69 48
// CHECK: arg1: 1000003 -1000003 1000003

typedef unsigned long long wide;
typedef struct { char tag; wide value; } Tagged;
constant wide table[2] = {1ULL << 100, 7};

__attribute__((noinline)) wide product(ulong a, ulong b) { return (wide)a * b; }

kernel void k(global ulong *out, global float *real, ulong a, ulong b, int distance) {
  Tagged p = {1, product(a, b)};
  long long negative = -(long long)p.value;
  out[0] = p.value >> 64;
  out[1] = p.value;
  out[2] = (a * 0x9E3779B97F4A7C15ULL) >> distance;
  out[3] = (b * 1ULL << distance) >> 64;
  out[4] = p.value / 1000000007ULL;
  out[5] = p.value % (a + 100ULL);
  out[6] = negative / 1000000007LL;
  out[7] = negative % 1000LL;
  out[8] = negative >> distance;
  out[9] = (a + 1ULL * a) >> 64;
  out[10] = (negative < 0) + 2 * (p.value > a) + 4 * (p.value == a);
  out[11] = table[distance & 1] >> 90;
  out[12] = (wide)(distance * 0x1p70f) >> 64;
  switch (b + 0ULL) {
  case 1ULL << 64 | 1000003: out[13] = 1; break;
  case 1000003: out[13] = 2; break;
  }
  wide sum = 0;
  for (int i = 0; i < distance; ++i)
    sum += a;
  out[14] = sum >> 64;
  out[15] = sizeof p + ((char *)&p.value - (char *)&p);
  real[0] = (float)p.value * 0x1p-64f;
  real[1] = (float)negative * 0x1p-64f;
  real[2] = (float)(b + 0ULL);
}
