#include <clc-tools/spec_constant.h>

// The host sets it when it loads the kernels, and the driver can still unroll the loops.
CLC_SPEC_CONSTANT(int, radius, 0, 1);

// TENT comes from the variant, and TILE from the device's build.
static float weight(int distance) { return TENT ? radius() + 1 - abs(distance) : 1; }

__attribute__((reqd_work_group_size(TILE, TILE, 1)))
kernel void blur(global const uchar4 *source, global float4 *target) {
  int2 size = (int2)(get_global_size(0), get_global_size(1));
  int2 place = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  float total = 0;
  for (int y = -radius(); y <= radius(); ++y)
    for (int x = -radius(); x <= radius(); ++x) {
      int2 other = clamp(place + (int2)(x, y), (int2)0, size - 1);
      sum += weight(x) * weight(y) * convert_float4(source[other.y * size.x + other.x]);
      total += weight(x) * weight(y);
    }
  target[place.y * size.x + place.x] = sum / total;
}
