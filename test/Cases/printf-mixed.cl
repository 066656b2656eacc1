// Compiles to valid SPIR-V with three OpenCL.std printf calls whose format is a pointer to a
// constant char.
// RUN: compile-each-level %t %s
// RUN: spirv-dis %t.O2.spv | FileCheck %s
// CHECK-COUNT-3: OpExtInst {{.*}} printf

kernel void report(global const float4 *v, int ok) {
  printf("start\n");
  printf("state %s\n", ok ? "fine" : "broken");
  printf("%v4hlf then %f\n", v[0], v[1].x);
}
