// A version that is asked for is met exactly; otherwise the lowest one is taken.
// RUN: clc-compile %s -cl-std=CL2.0 -S -o - | FileCheck %s -DMINOR=0
// RUN: for minor in 0 1 2 3 4; do \
// RUN:   compile-each-level %t %s -cl-std=CL2.0 --spirv-version=1.$minor -DIMAGE && \
// RUN:   spirv-dis %t.O2.spv | FileCheck %s -DMINOR=$minor || exit 1; done
// RUN: clc-compile %s -cl-std=CL2.0 -DBALLOT -S -o - | FileCheck %s -DMINOR=3
// RUN: clc-compile %s -cl-std=CL2.0 -DIMAGE -S -o - | FileCheck %s -DMINOR=4
// RUN: %if !llvm-15 %{ compile-each-level %t %s -cl-std=CL2.0 --spirv-version=1.6 -DIMAGE %}
// CHECK: Version: 1.[[MINOR]]

// RUN: not clc-compile %s -cl-std=CL2.0 -DBALLOT --spirv-version=1.2 -o %t.spv 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LOW
// LOW: spirv-version.cl: error: cl_khr_subgroup_ballot needs SPIR-V 1.3, but the target is SPIR-V 1.2
// RUN: %if llvm-15 %{ not clc-compile %s --spirv-version=1.5 -o %t.spv 2>&1 \
// RUN:   | FileCheck %s --check-prefix=HIGH %}
// HIGH: translator writes at most 1.4

typedef struct { int4 a; char b[40]; } Large;

kernel void k(global int4 *out, global Large *large, int n, read_only image2d_t image) {
  Large copy = large[n];
  copy.b[n] = 1;
  large[0] = copy;
  out[0] = n > 3 && out + n != out + 7 ? out[0] : (int4)(n + 1);
#ifdef BALLOT
  out[1] = as_int4(sub_group_ballot(n));
#endif
#ifdef IMAGE
  out[2] = as_int4(read_imageui(image, (int2)n));
#endif
}
