// A horizontal box blur. Compile it with -DRADIUS=N for another width.

#ifndef RADIUS
#define RADIUS 2
#endif

float4 pixel(global const float4 *row, int x, int width) { return row[clamp(x, 0, width - 1)]; }

kernel void blur(global const float4 *restrict source, global float4 *restrict result, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width)
    return;
  float4 sum = 0;
  for (int offset = -RADIUS; offset <= RADIUS; offset++)
    sum += pixel(source + y * width, x + offset, width);
  result[y * width + x] = sum / (2 * RADIUS + 1);
}
