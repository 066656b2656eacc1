// What the worker compiles for its profile. The kernels do nothing of use; they have the forms that
// real ones have most.

#include "Sample.clh"

kernel void smooth(read_only image2d_t in, write_only image2d_t out, const int width,
                   const int height, const int radius, const float sharpness, const int mode) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height)
    return;

  const float4 centre = to_lightness(read_imagef(in, nearest, (int2)(x, y)));
  float4 sum = 0.0f;
  float weights = 0;
  for (int j = -radius; j <= radius; j++)
    for (int i = -radius; i <= radius; ++i) {
      const int2 place = (int2)(clamp(x + i, 0, width - 1), min(max(y + j, 0), height - 1));
      const float4 pixel = read_imagef(in, nearest, place);
      if (isnan(pixel.x) || (i == 0 && !j))
        continue;
      const float weight = weigh(centre, pixel, sharpness);
      sum += weight * pixel;
      weights += weight;
    }

  switch (mode) {
  case Average:
    sum = weights > 0.0f ? sum / weights : centre;
    break;
  case Luminance:
    sum.x = sqrt(sum.y * sum.y + sum.z * sum.z) * 0.5 + atan2(sum.z, sum.y) / (2 * M_PI_F);
    break;
  default:
    sum = mix(sum, centre, fabs(log2(weights)));
  }
  write_imagef(out, (int2)(x, y), sum);
}

__kernel void reduce(__global const float *input, __global float *output, __local float *tile,
                     volatile __global int *finished, const unsigned long count) {
  size_t id = get_local_id(0);
  Sum total = 0.0;
  for (size_t i = get_global_id(0); i < count; i += get_global_size(0))
    total += pow(input[i], 2);
  tile[id] = total;
  barrier(CLK_LOCAL_MEM_FENCE);

  int stride = get_local_size(0) >> 1;
  while (stride > 0) {
    if (id < stride)
      tile[id] += tile[id + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
    stride /= 2;
  }
  if (id == 0) {
    output[get_group_id(0)] = *tile;
    atomic_add(finished, 1);
  }
}

kernel void project(global float *slice, global const float2 *rows, constant float *angles,
                    float4 region, uint views) {
  const int x = get_global_id(0), y = get_global_id(1);
  const int index = y * get_global_size(0) + x;
  float3 point = {mad((float)x, region.s0, region.s1), y * region.s2 - 0.5f, 1.0f};
  float values[4] = {0};
#pragma unroll 4
  for (uint view = 0; view < views; view++) {
    float along = point.x * cos(angles[view]) - point.y * sin(angles[view]);
    float2 sample = rows[view * 512 + convert_int(floor(along))];
    values[view % 4] += along < 0 ? -sample.y : sample.x / length(point);
  }
  vstore4(vload4(0, values), index, slice);
}

kernel __attribute__((reqd_work_group_size(64, 1, 1))) void
digest(global const State *states, global u64 *results, global const uchar *text, u32 size) {
  local u32 shared[48];
  const u64 id = get_global_id(0);
  for (u32 i = get_local_id(0); i < 48; i += 64)
    shared[i] = table[i];
  barrier(CLK_LOCAL_MEM_FENCE);

  State state = states[id];
  u32 position = 0;
  do {
    state.block[position & 15] |= (u32)text[position] << 8 * (position % 4);
    shift_words(&state.block[4], shared[position % 48]);
    mix_words(&state);
  } while (++position != size);

  Halves result;
  result.part.low = state.hash[0];
  result.part.high = as_uint(as_uchar4(~state.hash[1]).wzyx);
  results[id] = result.whole;
}
