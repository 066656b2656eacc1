// An argument's record is what the author wrote, whatever the optimiser does.
//
// RUN: clc-compile -cl-std=CL2.0 -O0 %s -o %t.0.spv
// RUN: clc-compile -cl-std=CL2.0 -O2 --whole-program %s -o %t.2.spv
// RUN: clc-reflect --json %t.0.spv | jq '.kernels[].args' > %t.0.json
// RUN: clc-reflect --json %t.2.spv | jq '.kernels[].args' | diff - %t.0.json
// RUN: jq -r '.[] | [.name, .kind, .type_name, .base_type, .address_qualifier, .access_qualifier, \
// RUN:   .size] + .type_qualifiers | join(" ")' %t.0.json | FileCheck %s --match-full-lines
// RUN: spirv-dis %t.2.spv | FileCheck %s --check-prefix=MESA
// RUN: clc-reflect %t.2.spv | FileCheck %s --check-prefix=SIGNATURE

// SIGNATURE:      kernel void pointers(global float *only_read,
// SIGNATURE-NEXT:                      global const sample_t *restrict samples,
// SIGNATURE-NEXT:                      constant uchar *table,
// SIGNATURE-NEXT:                      local volatile ulong *scratch,
// SIGNATURE:                           {{^ *}}const __global unsigned int (*rows)[4],
// SIGNATURE:      kernel void values(uint count, char tiny, Level level, uchar3 axis)
// SIGNATURE:      kernel void handles(read_only image2d_t plain,
// SIGNATURE:                          write_only pipe float4 sink,

typedef short sample_t;
typedef sampler_t filter_t;
typedef enum { Low = -1, High } Level;
struct Opaque;

// CHECK:      only_read buffer float* float global none 8
// CHECK-NEXT: samples buffer sample_t* short global none 8 const restrict
// CHECK-NEXT: table buffer uchar* uchar constant none 8 const
// CHECK-NEXT: scratch local ulong* ulong local none 8 volatile
// CHECK-NEXT: any buffer void* void global none 8
// CHECK-NEXT: opaque buffer struct Opaque* struct global none 8
// CHECK-NEXT: rows buffer const __global unsigned int[4]* uint[4] global none 8 const
// CHECK-NEXT: decayed buffer ushort* ushort global none 8
// CHECK-NEXT: counter buffer atomic_uint* uint global none 8
// MESA-DAG: OpString "kernel_arg_type.pointers.float*,sample_t*,uchar*,ulong*,void*,struct Opaque*,const __global unsigned int[4]*,ushort*,atomic_uint*,"
// MESA-DAG: OpString "kernel_arg_type_qual.pointers.,restrict const,const,volatile,,,const,,,"
kernel void pointers(global float *only_read, global const sample_t *restrict samples,
                     constant unsigned char *table, volatile local unsigned long *scratch,
                     global void *any, global struct Opaque *opaque,
                     global const unsigned int (*rows)[4],
                     global unsigned short decayed[], global atomic_uint *counter) {
  *scratch = *only_read;
}

// CHECK-NEXT: count value uint uint private none 4
// CHECK-NEXT: tiny value char char private none 1
// CHECK-NEXT: level value Level int private none 4
// CHECK-NEXT: axis value uchar3 uchar3 private none 4
kernel void values(const unsigned int count, volatile signed char tiny, Level level, uchar3 axis) {}

// CHECK-NEXT: plain image image2d_t image2d_t global read_only 8
// CHECK-NEXT: target image image3d_t image3d_t global write_only 8
// CHECK-NEXT: both image image1d_array_t image1d_array_t global read_write 8
// CHECK-NEXT: filter sampler filter_t sampler_t private none 8
// CHECK-NEXT: source pipe sample_t short global read_only 8 pipe
// CHECK-NEXT: sink pipe float4 float4 global write_only 8 pipe
// CHECK-NEXT: queue queue queue_t queue_t private none 8
kernel void handles(image2d_t plain, write_only image3d_t target, read_write image1d_array_t both,
                    filter_t filter, pipe sample_t source, write_only pipe float4 sink,
                    queue_t queue) {}
