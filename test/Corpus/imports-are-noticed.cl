// The corpus tests can fail: their check sees an import, and doesn't take a builtin for one.
// RUN: clc-compile -c %s -o %t.spv
// RUN: python3 -c "import pathlib, sys; from harness import spirv; \
// RUN:   print(spirv.unresolved_imports(pathlib.Path(sys.argv[1])))" %t.spv | FileCheck %s
// CHECK: ['elsewhere']

int elsewhere(int);
kernel void k(global int *out) { out[get_global_id(0)] = elsewhere(1); }
