// The choices of the writer that only speed or the use of memory would show.
// NOT AS VULKAN.
// REQUIRES: ptxas
// RUN: assembles %t %s
// RUN: FileCheck %s < %t.O0.ptx

// CHECK-LABEL: .entry floats(
// CHECK-DAG: ld.global.nc.v4.f32
// CHECK-DAG: div.full.f32
// CHECK-DAG: rcp.approx.f32
// CHECK-DAG: sqrt.approx.f32
// CHECK-DAG: div.rn.f64
// CHECK-DAG: mul.wide.s32
kernel void floats(global const float4 *restrict in, global float *restrict out, int i, double d) {
  float4 v = in[i];
  out[0] = v.x / v.y;
  out[1] = 1 / v.z;
  out[2] = sqrt(v.w);
  out[3] = d / v.x;
}

// CHECK-LABEL: .entry rolled(
// CHECK: .pragma "nounroll";
kernel void rolled(global int *out, int count) {
  __attribute__((opencl_unroll_hint(1))) for (int i = 0; i < count; ++i) out[i] = i;
}

static int lookUp(global int *data, int i) {
  int table[1000];
  for (int k = 0; k < data[0]; ++k)
    table[k] = data[k];
  return table[i];
}

// The tables of two calls never live at once.
// CHECK-LABEL: .entry twice(
// CHECK: .local .align 4 .b8 {{.*}}[4000];
kernel void twice(global int *data) {
  data[1] = lookUp(data, data[2]);
  data[3] = lookUp(data + 5, data[4]);
}
