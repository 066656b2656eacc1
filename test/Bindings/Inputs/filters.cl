#include <clc-tools/spec_constant.h>

CLC_SPEC_CONSTANT(int, bias, 3, 1000);

typedef struct __attribute__((packed)) {
  char tag;
  int value;
} Packed;

typedef struct {
  uchar mode;
  float3 axis;
  Packed pair[2];
  short late __attribute__((aligned(32)));
  union {
    int bits;
    char text[5];
  } choice;
} Params;

typedef struct {
  char flag;
  long sum;
} Result;

__attribute__((reqd_work_group_size(2, 1, 1)))
kernel void sum(global Result *results, Params params, uint count, float scale, int2 extra,
                local int *scratch) {
  scratch[get_local_id(0)] = params.mode + params.axis.z * scale + params.pair[1].value +
                             params.late + params.choice.bits + count + extra.y;
  results[get_global_id(0)].flag = get_local_size(0);
  results[get_global_id(0)].sum = scratch[get_local_id(0)] + bias() + get_global_id(0);
}

kernel void shape(global uint *out) {
  *out = 1000 * get_global_offset(0) + 100 * get_work_dim() + 10 * get_global_size(1) +
         get_local_size(1);
}

kernel void sample(read_only image2d_t image, sampler_t sampler) {}
