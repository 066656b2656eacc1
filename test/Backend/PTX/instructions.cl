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

// The assembler would copy the sum in each round, and may lose the conversion of a truth.
// CHECK-LABEL: .entry counted(
// CHECK: selp.f32 [[TRUTH:%f[0-9]+]], 0f3F800000, 0f00000000
// CHECK: add.rn.f32 [[NEXT:%f[0-9]+]],
// CHECK-NEXT: mov.f32 [[SUM:%f[0-9]+]], [[NEXT]];
// CHECK: st.global.f32 {{.*}}, [[SUM]];
kernel void counted(global float *data) {
  float sum = 0;
  int i = 0;
  __attribute__((opencl_unroll_hint(1))) do sum += data[i] != data[i + 1];
  while (data[++i] > 0);
  *data = sum;
}

// The assembler may do a bfi in the register of its base, although that is still needed.
// CHECK-LABEL: .entry packed(
// CHECK-NOT: bfi
// CHECK: prmt.b32 {{.*}}, 21520;
kernel void packed(global ushort2 *out, uint low, uint high) { *out = (ushort2)(low, high); }
