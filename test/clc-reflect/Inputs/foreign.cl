typedef double real;
typedef struct {
  uchar mode;
  float3 axis;
} Config;

real twice(real x) { return 2 * x; }

__attribute__((reqd_work_group_size(8, 1, 1), vec_type_hint(uint4)))
kernel void foreign(global const real *restrict in, Config config, uint count) {
  local real tile[5];
  tile[count] = twice(in[config.mode]);
}
