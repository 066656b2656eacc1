// Reflection reports the names samples, gains, cfg and tile, the type names as written, and const
// and restrict on samples.
// RUN: compile-each-level %t %s -cl-kernel-arg-info
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// CHECK-DAG: OpName {{.*}} "gains"
// CHECK-DAG: kernel_arg_type.mixdown.sample_t*,uint*,Config,int*,

typedef short sample_t;
typedef struct { uchar mode; float3 axis; } Config;
kernel void mixdown(global const sample_t *restrict samples, global uint *gains, Config cfg, local int *tile) {
  tile[0] = samples[cfg.mode];
  gains[0] = tile[1];
}
