#include <clc-tools/spec_constant.h>

CLC_SPEC_CONSTANT(float, factor, 0, 1.0f);

kernel void scale(global float *values) { values[get_global_id(0)] *= factor(); }
