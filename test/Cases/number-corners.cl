// Code generators and drivers go wrong at signed zeros, at NaN, at the lowest number, at counts
// beyond the width, and where a conversion rounds.
// REQUIRES: intel-runtime
// RUN: compile-each-level %t %s
// RUN: %{on-intel-runtime} run-each-level %t floats 'uint[10]' \
// RUN:   'float[]:0,-0.0,-2,-1.00048828125,1,nan' | FileCheck %s
// RUN: %{on-intel-runtime} run-each-level %t integers 'long[8]' 'long[]:16777217,67,0x300004000' \
// RUN:   | FileCheck %s --check-prefix=INTEGERS

// CHECK: arg0: 0 0 4286578688 2147483648 1 864026624 1065353216 2147483648 0 2139095040{{$}}
kernel void floats(global uint *out, global const float *in) {
  float zero = in[0], negativeZero = in[1], minusTwo = in[2], one = in[4];
  out[0] = as_uint(zero < 0 ? -0.0f : zero);
  out[1] = as_uint(negativeZero < 0 ? negativeZero : 0);
  out[2] = as_uint(minusTwo / 0.0f);
  out[3] = as_uint(0.0f / minusTwo);
  out[4] = isnan(0.0f / zero);
  out[5] = as_uint(fma(0x1.001p0f, 0x1.001p0f, in[3]));
  out[6] = as_uint(-copysign(one, minusTwo));
  out[7] = as_uint(floor(one > 0 ? -0.0f : 1));
  out[8] = fabs(in[5]) > -1;
  out[9] = as_uint(1 / (in[0] < 0 ? -0.0f : in[0]));
}

// INTEGERS: arg0: 16777216 1 1 -9 16777183 16384 134217736 2147483904{{$}}
kernel void integers(global long *out, global const long *in) {
  int odd = in[0], count = in[1];
  out[0] = (int)(float)odd;
  out[1] = (int)abs(odd << 31) < 0;
  out[2] = (long)abs(in[0] << 63) < 0;
  out[3] = ~(1ul << count);
  out[4] = odd + (-count >> 1);
  out[5] = (uint)convert_ulong_sat((float)in[2]);
  out[6] = (ulong)*in << count | (ulong)*in >> (64 - count);
  out[7] = (float)(0x8000003eu + count);
}
