// Nested loops over a constant table: a 9 by 9 binomial blur with clamped edges.

#define RADIUS 4

constant float weights[2 * RADIUS + 1] = {1, 8, 28, 56, 70, 56, 28, 8, 1};

kernel void convolve(global const float *in, global float *out) {
  int x = get_global_id(0), y = get_global_id(1);
  int width = get_global_size(0), height = get_global_size(1);
  float total = 0;
  for (int dy = -RADIUS; dy <= RADIUS; dy++)
    for (int dx = -RADIUS; dx <= RADIUS; dx++)
      total += weights[dy + RADIUS] * weights[dx + RADIUS] *
               in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
  out[y * width + x] = total / 65536;
}
