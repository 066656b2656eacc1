// A long function that each lane of a wide vector calls stays a call, and gives the same values.
// NOT AS PTX a second time, and NOT AS VULKAN, since lavapipe would inline it all.
// RUN: clc-compile --emit-ptx %s -o %t.ptx && test $(wc -c < %t.ptx) -lt 400000
// RUN: clc-compile --emit-vulkan %s -o %t.vulkan && test $(wc -c < %t.vulkan) -lt 400000
// RUN: %{on-ptx} run-kernel %t.ptx k 'double16[1]:2' | FileCheck %s
// CHECK: arg0: 16 16 16 16 16 16 16 16 16 16 16 16 16 16 16 16
kernel void k(global double16 *x) {
  for (int i = 0; i < 2; ++i)
    *x = rint(pow(*x, 2) + lgamma(*x * 0 + 1) + tan(*x * 0));
}
