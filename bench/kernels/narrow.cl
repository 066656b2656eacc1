// Arithmetic on bytes and on halves, for which later GPUs have instructions.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Each work-item scores its 32 bytes against 256 shared rows, as a quantised matrix product does.
kernel void byte_products(global const char4 *restrict in, global float *restrict out) {
  size_t self = get_global_id(0);
  char4 own[8];
  for (int i = 0; i < 8; i++)
    own[i] = in[8 * self + i];
  int best = INT_MIN;
  for (int row = 0; row < 256; row++) {
    int score = 0;
    for (int i = 0; i < 8; i++)
      score += dot(own[i], in[8 * row + i]);
    best = max(best, score);
  }
  out[self] = best;
}

// The products are exact, so a fused result equals one that is rounded twice.
kernel void half_pairs(global const float *restrict in, global float *restrict out) {
  size_t self = get_global_id(0);
  half2 step = convert_half2(vload2(self, in)), first = step, second = step.yx;
  for (int round = 0; round < 1024; round++) {
    first = first * (half)0.5f + second;
    second = second * (half)-0.25f + step;
  }
  out[self] = (float)first.x + (float)first.y;
}
