// Compiles to valid SPIR-V in which no id carries the same decoration twice.
// RUN: compile-each-level %t %s

kernel void row_sums(global const float *m, global float *sum, int rows, int cols) {
  for (int r = 0; r < rows; ++r) {
    float s = 0.0f;
    for (int k = 0; k < cols; ++k) s += m[r * cols + k];
    sum[r] = s;
  }
}
