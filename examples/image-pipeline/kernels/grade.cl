#include "grading.h"

kernel void grade(global const float4 *source, global uchar4 *target, Grading grading) {
  size_t i = get_global_id(0);
  target[i] = convert_uchar4_sat_rte(source[i] * grading.gain + grading.lift);
}
