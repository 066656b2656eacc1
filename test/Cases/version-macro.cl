// Compiles, because __OPENCL_VERSION__ and __IMAGE_SUPPORT__ are predefined as they are in a
// driver.
// RUN: compile-each-level %t %s
// RUN: %if spirv-runtime %{ \
// RUN:   run-each-level %t probe 'int[2]' \
// RUN:   | FileCheck %s --check-prefix=VALUE %}
// VALUE: arg0: 300 1{{$}}

kernel void probe(global int *out) {
  out[0] = __OPENCL_VERSION__;
  out[1] = __IMAGE_SUPPORT__;
}
