// What a kernel reaches, without the compiler's own functions and variables.
//
// RUN: clc-compile -cl-std=CL2.0 -O0 %s -o %t.spv
// RUN: clc-reflect --json %t.spv | jq -c '(.modules[0] | .imports, .demangled_imports), \
// RUN:   (.kernels[] | [.name, .local_memory_size, .calls, .globals])' \
// RUN:   | FileCheck %s --match-full-lines

// CHECK:      ["_Z9elsewhereDv2_j"]
// CHECK-NEXT: ["elsewhere(uint2)"]
__attribute__((overloadable)) int elsewhere(uint2 x);

constant int primes[] = {2, 3, 5};
constant int *constant tables[] = {primes};
static int leaf(int i) { return tables[0][i]; }
int branch(int i) { return leaf(i) + elsewhere((uint2)i); }

// CHECK-NEXT: ["deep",0,["_Z9elsewhereDv2_j","branch","leaf"],["primes","tables"]]
kernel void deep(global int *v) { v[get_global_id(0)] = branch(*v); }

// CHECK-NEXT: ["tiled",164,[],[]]
kernel void tiled(global int *v) {
  local float3 tile[10];
  local int flag;
  constant int steps[] = {1, 2, 3};
  tile[*v] = flag = steps[*v];
  printf("%d\n", *v);
}

// CHECK-NEXT: ["outer",0,["_Z9elsewhereDv2_j","branch","deep","leaf"],["primes","tables"]]
kernel void outer(global int *v) { deep(v); }
