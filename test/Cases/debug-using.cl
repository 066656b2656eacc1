// A using-directive compiles to a valid module with full debug information.
// RUN: compile-each-level %t %s -cl-std=CLC++2021 -g -cl-ext=+cl_khr_spirv_extended_debug_info
// RUN: no-imports %t.O0.spv %t.O2.spv

namespace util { int twice(int x) { return 2 * x; } }
using namespace util;
kernel void k(global int *o) { o[0] = twice(o[1]); }
