// These functions tell denormals apart, even where arithmetic takes them all for zero.
// REQUIRES: intel-runtime
// RUN: compile-each-level %t %s
// RUN: %{run} k 'uint[7]' uint:5 | FileCheck %s
// CHECK: arg0: 6 4 2147483652 1 2147483655 5 35060718{{$}}

kernel void k(global uint *out, uint five) {
  // A negation is arithmetic too, so the sign is added as a bit.
  float small = as_float(five), larger = as_float(five + 2);
  float minusSmall = as_float(five + INT_MIN), minusLarger = as_float(five + 2 + INT_MIN);
  *out++ = as_uint(nextafter(small, larger));
  *out++ = as_uint(nextafter(small, -1.0f));
  *out++ = as_uint(nextafter(minusSmall, small));
  *out++ = as_uint(nextafter(as_float(five - 5), small));
  *out++ = as_uint(maxmag(small, minusLarger));
  *out++ = as_uint(minmag(small, minusLarger));
  // The result is normal, but a rest on the way to it is not.
  *out++ = as_uint(fmod(0x1.237a4p-82f * (five - 4), 0x1.4b1b4cp-123f));
}
