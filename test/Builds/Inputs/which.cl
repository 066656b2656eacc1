#include <clc-tools/spec_constant.h>

#ifndef WHICH
#define WHICH 0
#endif
#ifndef GROUP
#define GROUP 1
#endif

CLC_SPEC_CONSTANT(int, taps, 3, 10 + WHICH);
CLC_SPEC_CONSTANT(int, onlyFirst, 4, 5);

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void show(global long *out) {
  out[0] = WHICH;
#ifdef cl_intel_subgroups
  out[1] = intel_sub_group_shuffle(7, 0u);
#endif
  out[2] = taps();
#if WHICH == 1
  out[3] = onlyFirst();
#endif
#ifdef POCL_DEVICE_ADDRESS_BITS
  out[4] = 1; // Only PoCL's own compiler defines that.
#endif
}
