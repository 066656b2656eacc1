// Copies of structs: empty ones, and on a target without 64-bit integers.
// RUN: compile-each-level %t %s --address-bits=32 -cl-ext=-__opencl_c_int64

typedef struct {} Empty;
typedef struct { float weight[9]; } Filter;

float sharpen(Filter filter, int n) {
  filter.weight[n] *= 2;
  return filter.weight[4];
}

kernel void k(global Filter *filters, global Empty *nothing, int n) {
  nothing[0] = nothing[1];
  Filter own = filters[n];
  filters[0].weight[0] = sharpen(own, n) + own.weight[n];
}
