// Compiles to valid SPIR-V that stores the sum of the squares below n, with no integer type wider
// than 64 bits.
// RUN: compile-each-level %t %s
// RUN: after-full-optimizer %s 'i65' scalarize-odd-vectors,promote-odd-integers,split-wide-integers
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t pyramid 'ulong[1]' ulong:10 \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg0: 285{{$}}
// CHECK-NOT: OpTypeInt {{65|128}}

kernel void pyramid(global ulong *out, ulong n) {
  ulong total = 0;
  for (ulong k = 0; k < n; ++k) total += k * k;
  out[get_global_id(0)] = total;
}
