#include <clc-tools/spec_constant.h>

CLC_SPEC_CONSTANT(int, taps, 3, 12);

typedef struct {
  uint radius;
  float3 tint;
} Params;

constant float gauss_table[4] = {1, 4, 6, 9};

__attribute__((noinline)) float weight(uint i) { return gauss_table[i & 3]; }

__attribute__((reqd_work_group_size(16, 16, 1))) __attribute__((vec_type_hint(float4)))
kernel void blur(global const float *restrict src, Params p, global double *out) {
  local float tile[256];
  tile[get_local_id(0)] = src[get_global_id(0)] * weight(p.radius);
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = tile[taps()];
}

kernel void nothing(void) {}
