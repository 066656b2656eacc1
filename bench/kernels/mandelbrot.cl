// A loop whose length differs between work-items.

// The iteration is chaotic, so both builds must round alike.
#pragma OPENCL FP_CONTRACT OFF

kernel void mandelbrot(global const float *unused, global float *out) {
  int x = get_global_id(0), y = get_global_id(1);
  float2 c = (float2)(x - 384, y - 256) * (1.0f / 256);
  float2 z = 0;
  int steps = 0;
  while (steps < 256 && z.x * z.x + z.y * z.y < 4) {
    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    steps++;
  }
  out[y * get_global_size(0) + x] = steps;
}
