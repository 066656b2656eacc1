// RUN: compile-each-level %t %s
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// CHECK-DAG: OpLoopMerge {{.*}} DontUnroll
// CHECK-DAG: OpLoopMerge {{.*}} Unroll
// RUN: compile-each-level %t %s --spirv-version=1.4
// RUN: spirv-dis %t.O2.spv | FileCheck %s --check-prefix=COUNT
// COUNT: OpLoopMerge {{.*}}PartialCount 4

kernel void k(global int *out, int n) {
#pragma nounroll
  for (int i = 0; i < n; ++i) {
    __attribute__((opencl_unroll_hint(4))) for (int j = 0; j < n; ++j) {
      if (out[j] == 3)
        continue;
      if (out[j] == 4)
        return;
      out[j] += i;
    }
  }
#pragma unroll
  do
    out[n] = n;
  while (--n > 0);
#pragma unroll
  for (;;) {
    switch (out[n++]) {
    case 1: return;
    case 2: out[0] = 1;
    }
  }
}
