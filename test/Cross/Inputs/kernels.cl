#include <clc-tools/spec_constant.h>

CLC_SPEC_CONSTANT(int, bias, 3, 0);

// A host's `long` has 4 bytes on all targets but aarch64, and its `char` no sign on Arm.
typedef struct {
  char small_one;
  long wide;
  float3 axis;
} Params;

kernel void sum(global long *out, Params params, char step, ulong big) {
  *out = params.small_one + params.wide + (long)params.axis.z + step + big + bias();
}
