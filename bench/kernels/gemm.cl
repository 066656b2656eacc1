// Local memory and barriers: the product of two square matrices, tile by tile.

#define TILE 16

kernel void gemm(global const float *in, global float *out) {
  local float left[TILE][TILE], right[TILE][TILE];
  int size = get_global_size(0);
  global const float *a = in, *b = in + size * size;
  int x = get_local_id(0), y = get_local_id(1);
  int column = get_global_id(0), row = get_global_id(1);
  float total = 0;
  for (int start = 0; start < size; start += TILE) {
    left[y][x] = a[row * size + start + x];
    right[y][x] = b[(start + y) * size + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++)
      total += left[y][k] * right[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[row * size + column] = total;
}
