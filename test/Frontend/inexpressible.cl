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

// CHECK-DAG: inexpressible.cl:[[@LINE+1]]:6: error: 'grow' calls alloca
long grow(int size) { return (long)__builtin_alloca(size); }

// CHECK-DAG: inexpressible.cl:[[@LINE+1]]:7: error: 'ticks' asks for the stack or the cycle counter
ulong ticks(void) { return __builtin_readcyclecounter(); }

// CHECK-DAG: inexpressible.cl:[[@LINE+1]]:6: error: 'bump' uses an atomic operation on 8 or 16 bits
char bump(global char *count) { return __sync_fetch_and_add(count, 1); }

// CHECK-DAG: inexpressible.cl:[[@LINE+1]]:6: error: 'overwrite' writes to constant memory
void overwrite(constant int *value) { __builtin_nontemporal_store(1, value); }

int __sum(int count, ...);
// CHECK-DAG: inexpressible.cl:[[@LINE+1]]:5: error: 'total' calls a function with variable arguments
int total(void) { return __sum(2, 1, 2); }

// CHECK-DAG: inexpressible.cl:[[@LINE+1]]:6: error: 'imported' uses the type i40
void imported(_BitInt(40) x);
void caller(void) { imported(1); }
