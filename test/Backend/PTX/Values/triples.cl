// Clang moves a vector of three with its padding, so a variable needs room for that.
// REQUIRES: intel-runtime
// RUN: compile-each-level %t %s -cl-std=CL3.0
// RUN: %{run} k --global 2 --local 2 'int[]:1,2' | FileCheck %s
// CHECK: arg0: 6 6{{$}}

kernel void k(global int *out) {
  local volatile int3 shared;
  if (get_local_id(0) == 0)
    shared = (int3)(out[0], out[1], 3);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  int3 copy = shared;
  out[get_local_id(0)] = copy.x + copy.y + copy.z;
}
