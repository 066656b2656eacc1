// What has no form in SPIR-V is an error that names where it is, not a crash.
// RUN: exits 1 clc-compile %s -cl-std=CL2.0 -o %t.spv | FileCheck %s

typedef struct { int count; int items[]; } List;
typedef struct Ring { global struct Ring *next; } Ring;

// CHECK-DAG: inexpressible.cl:[[@LINE+1]]:13: error: 'ring' has an initializer that leads back
global Ring ring = {&ring};

// CHECK-DAG: inexpressible.cl:[[@LINE+1]]:13: error: 'k' uses a flexible or zero-length array
kernel void k(global List *list) { list->items[list->count] = 1; }

// CHECK-DAG: inexpressible.cl:[[@LINE+1]]:13: error: 'odd' uses the type i24
_BitInt(24) odd(_BitInt(24) x) { return x + x; }

// CHECK-DAG: inexpressible.cl:[[@LINE+1]]:27: error: 'shared' is a sampler
extern constant sampler_t shared;
float4 first(read_only image2d_t image) { return read_imagef(image, shared, (int2)0); }
