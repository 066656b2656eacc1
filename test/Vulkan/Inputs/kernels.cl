#include <clc-tools/spec_constant.h>

CLC_SPEC_CONSTANT(int, factor, 0, 2);
CLC_SPEC_CONSTANT(uchar, bias, 5, 1);

kernel void scale(global int *out, int value) { out[get_global_id(0)] = value * factor() + bias(); }

kernel void place(global uint *out) {
  out += 24 * get_global_linear_id();
  for (uint i = 0; i < 3; ++i, out += 8) {
    out[0] += 1;
    out[1] = get_global_id(i);
    out[2] = get_local_id(i);
    out[3] = get_group_id(i);
    out[4] = get_local_size(i);
    out[5] = get_enqueued_local_size(i);
    out[6] = get_num_groups(i);
    out[7] = get_work_dim();
  }
}

kernel void size(global uint *out) { *out = get_local_size(0); }
__attribute__((work_group_size_hint(12, 1, 1)))
kernel void hinted(global uint *out) { *out = get_local_size(0); }
__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void required(global uint *out) { *out = get_local_size(0); }

typedef struct {
  int numbers[100];
} Large;

kernel void large(global int *out, char small, Large given) {
  *out = small + given.numbers[0] + given.numbers[99];
}

kernel void reverse(global int *out, local int *first, local short *second) {
  size_t i = get_local_id(0), other = get_local_size(0) - 1 - i;
  first[i] = i;
  second[i] = 100 * i;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = first[other] + second[other];
}

constant int steps[] = {1, 10, 100};
global int total = 5;
global int *global totalAt = &total;

kernel void count(global int *out, int step) { *out = *totalAt += steps[step]; }

kernel void say(int number) { printf("%s %d\n", "number", number); }

kernel void copy(read_only image2d_t source, sampler_t sampler, write_only image2d_t target) {
  write_imagef(target, (int2)0, read_imagef(source, sampler, (float2)0));
}
