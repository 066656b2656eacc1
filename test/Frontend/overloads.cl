// A builtin's overload is chosen as Clang would, whether or not the arguments' types are exact.
// REQUIRES: spirv-runtime
// RUN: compile-each-level %t %s
// RUN: run-each-level %t choose --global 1 'int[]:-1,5,0,0,0,0,0,0' | FileCheck %s
// CHECK: arg0: -1 5 -1 5 1 -5 -1 42
// RUN: not clc-compile %s -DAMBIGUOUS -o %t.spv 2>&1 | FileCheck %s --check-prefix=AMBIGUOUS
// AMBIGUOUS: overloads.cl:{{.*}} error: call to 'min' is ambiguous
// RUN: clc-compile %s -DUNUSED -o %t.spv 2>&1 | FileCheck %s --check-prefix=UNUSED
// UNUSED: warning: ignoring return value of function declared with const attribute

typedef uint Count;

int __attribute__((overloadable)) pick(int x) { return 41; }
int __attribute__((overloadable, enable_if(1, ""))) pick(int x) { return 42; }

kernel void choose(global int *data) {
  const volatile int minusOne = data[0];
  Count five = data[1];
  data[2] = min(minusOne, data[1]);
  data[3] = min((Count)minusOne, five);
  data[4] = sizeof(min((char)minusOne, (char)five));
  data[5] = mul24((char)minusOne, data[1]);
  data[6] = clamp((int2)minusOne, -3, 3).y;
  data[7] = pick(data[0]);
#ifdef AMBIGUOUS
  data[0] = min(minusOne, five);
#endif
#ifdef UNUSED
  min(data[0], data[1]);
#endif
}
