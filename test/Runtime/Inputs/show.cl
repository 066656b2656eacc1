#include <clc-tools/spec_constant.h>

CLC_SPEC_CONSTANT(int, taps, 3, 12);
CLC_SPEC_CONSTANT(ulong, wide, 4, 7);
CLC_SPEC_CONSTANT(char, narrow, 5, 3);
CLC_SPEC_CONSTANT(bool, flag, 6, false);

#ifndef FACTOR
#define FACTOR 1
#endif

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void show(global long *out) {
  out[0] = FACTOR * taps();
  out[1] = wide();
  out[2] = narrow();
  out[3] = flag();
}
