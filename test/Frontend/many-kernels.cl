// A module of many kernels and variables is translated with a lower ceiling, and loses nothing.
// REQUIRES: spirv-runtime
// RUN: compile-each-level %t %s
// RUN: run-each-level %t mirror_342 --global 4 --local 4 'int[]:1,2,3,4' | FileCheck %s
// CHECK: arg0: 346 345 344 343
// RUN: spirv-dis %t.O2.spv | FileCheck %s --check-prefix=PLAIN
// PLAIN: Version: 1.0
// PLAIN: OpExtension "SPV_KHR_no_integer_wrap_decoration"
// PLAIN: NoSignedWrap
// RUN: clc-compile %s --spirv-version=1.4 -S -o - \
// RUN:   | FileCheck %s --check-prefix=LATER --implicit-check-not=OpExtension
// LATER: Version: 1.4
// LATER: OpEntryPoint Kernel {{.*}} "mirror_111" {{.*}}tile
// LATER: NoSignedWrap
// RUN: clc-compile %s -cl-ext=-cl_khr_spirv_no_integer_wrap_decoration -S -o - \
// RUN:   | FileCheck %s --check-prefix=BARE --implicit-check-not=Wrap --implicit-check-not=wrap
// BARE: Version: 1.0
// RUN: clc-compile %s -DUNROLL -S -o - | FileCheck %s --check-prefix=UNROLL
// UNROLL: OpLoopMerge {{.*}} Unroll
// RUN: clc-compile %s -DIMAGE -S -o - | FileCheck %s --check-prefix=IMAGE
// IMAGE: Version: 1.4
// IMAGE: ZeroExtend

#define MIRROR(n)                                                                                  \
  kernel void mirror_##n(global int *data) {                                                       \
    local int tile[4];                                                                             \
    size_t i = get_local_id(0);                                                                    \
    tile[i] = data[i] + n;                                                                         \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    data[i] = tile[3 - i];                                                                         \
  }
#define FIVE(n) MIRROR(n##1) MIRROR(n##2) MIRROR(n##3) MIRROR(n##4) MIRROR(n##5)
#define TWENTY_FIVE(n) FIVE(n##1) FIVE(n##2) FIVE(n##3) FIVE(n##4) FIVE(n##5)
TWENTY_FIVE(1) TWENTY_FIVE(2) TWENTY_FIVE(3) TWENTY_FIVE(4) TWENTY_FIVE(5)

#ifdef UNROLL
kernel void sum(global int *data, int count) {
#pragma unroll 4
  for (int i = 1; i < count; ++i)
    data[0] += data[i];
}
#endif

#ifdef IMAGE
kernel void fetch(global uint4 *out, read_only image2d_t image) {
  *out = read_imageui(image, (int2)0);
}
#endif
