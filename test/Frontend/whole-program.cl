// RUN: clc-compile %s -O0 -S -o - | FileCheck %s --check-prefix=LINKABLE
// LINKABLE-DAG: "unused" Export
// LINKABLE-DAG: "helper" Export
// LINKABLE-DAG: "missing" Import

// RUN: clc-compile %s -O0 -S --whole-program -o - \
// RUN:   | FileCheck %s --implicit-check-not=Export --implicit-check-not=unused
// CHECK-COUNT-2: = OpFunction %
// CHECK-NOT: = OpFunction %

// RUN: clc-compile %s -S --strip -o - | FileCheck %s --check-prefix=STRIP
// STRIP-NOT: {{OpName|OpString}}

// RUN: not clc-compile %s -DCALL --whole-program -o %t.spv 2>&1 | FileCheck %s --check-prefix=ERROR

int missing(void);
int unused(void) { return missing(); }
int helper(int x) { return x + 1; }

kernel void k(global int *out) {
  *out = helper(*out);
#ifdef CALL
  // ERROR: whole-program.cl:[[@LINE+1]]:11: error: undefined symbol 'missing', used by 'k'
  *out += missing();
#endif
}
