// Compiles to valid SPIR-V that stores 1 when all four lanes match, with no bitcast of a bool
// vector.
// RUN: compile-each-level %t %s
// RUN: after-full-optimizer %s 'i1> .* to i4' lower-intrinsics,scalarize-odd-vectors,promote-odd-integers
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t same_cell --global 2 'int4[2]:iota' 'int4[2]:0,1,2,3' 'int[2]' \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg2: 1 0{{$}}

kernel void same_cell(global const int4 *p, global const int4 *q, global int *out) {
  size_t g = get_global_id(0);
  int4 m = p[g] == q[g];
  out[g] = (m.x & m.y & m.z & m.w) != 0;
}
