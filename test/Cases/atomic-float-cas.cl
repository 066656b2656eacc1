// Compiles to valid SPIR-V whose compare-exchange works on the integer bits of the float.
// RUN: compile-each-level %t %s -cl-std=CL2.0
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t raise_peak --options=-cl-std=CL2.0 --global 4 'float[]:2' 'float[]:1,7.5,3,-9' \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg0: 7.5{{$}}
// CHECK: OpAtomicCompareExchange %uint

kernel void raise_peak(global atomic_float *peak, global const float *v) {
  float mine = v[get_global_id(0)], seen = atomic_load(peak);
  while (seen < mine && !atomic_compare_exchange_strong(peak, &seen, mine)) {}
}
