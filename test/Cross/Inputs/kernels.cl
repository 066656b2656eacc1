#include <clc-tools/spec_constant.h>

CLC_SPEC_CONSTANT(int, bias, 3, 0);

// A host's `long` has 4 bytes on all targets but aarch64, and its `char` no sign on Arm.
typedef struct {
  char small_one;
  long wide;
  float3 axis;
} Params;

// PoCL 3.1 on armhf garbles a struct that is passed by value, from any host.
kernel void sum(global long *out, constant Params *params, char step, ulong big) {
  *out = params->small_one + params->wide + (long)params->axis.z + step + big + bias();
}
