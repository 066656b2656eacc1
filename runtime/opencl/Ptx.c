#include "Ptx.h"

#include <CL/cl_ext.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void clc_set_ptx_constant(char *text, uint32_t id, uint64_t bits) {
  enum { DigitCount = 16 };
  char mark[32], digits[DigitCount + 1];
  int length = snprintf(mark, sizeof mark, "/* constant %" PRIu32 " */ 0x", id);
  snprintf(digits, sizeof digits, "%016" PRIx64, bits);
  while ((text = strstr(text, mark))) {
    text += length;
    if (strspn(text, "0123456789abcdef") == DigitCount)
      memcpy(text, digits, DigitCount);
  }
}

void clc_make_ptx_exact(char *text) {
  // Each pair has one length.
  static const char *const replacements[][2] = {{"\tdiv.full.", "\t  div.rn."},
                                                {"\tdiv.approx.", "\t    div.rn."},
                                                {"\trcp.approx.", "\t    rcp.rn."},
                                                {"\tsqrt.approx.", "\t    sqrt.rn."}};
  for (size_t i = 0; i < sizeof replacements / sizeof *replacements; ++i) {
    size_t length = strlen(replacements[i][0]);
    for (char *at = text; (at = strstr(at, replacements[i][0])); at += length)
      if (strncmp(at + length, "f32", 3) == 0 || strncmp(at + length, "ftz.f32", 7) == 0)
        memcpy(at, replacements[i][1], length);
  }
}

bool clc_raise_ptx_target(char *text, cl_device_id device) {
  // Each with a version of PTX that knows it. All are as long as the first, which the text has.
  static const struct {
    cl_uint capability;
    char header[sizeof ".version 6.3\n.target sm_50"];
  } targets[] = {{50, ".version 6.3\n.target sm_50"}, {53, ".version 6.3\n.target sm_53"},
                 {60, ".version 6.3\n.target sm_60"}, {61, ".version 6.3\n.target sm_61"},
                 {70, ".version 6.3\n.target sm_70"}, {75, ".version 6.5\n.target sm_75"},
                 {80, ".version 7.0\n.target sm_80"}, {86, ".version 7.1\n.target sm_86"},
                 {89, ".version 7.8\n.target sm_89"}, {90, ".version 8.0\n.target sm_90"}};
  cl_uint major = 0, minor = 0;
  clGetDeviceInfo(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, sizeof major, &major, NULL);
  clGetDeviceInfo(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, sizeof minor, &minor, NULL);
  size_t best = sizeof targets / sizeof *targets - 1;
  while (best > 0 && targets[best].capability > 10 * major + minor)
    --best;
  char *header = strstr(text, targets[0].header);
  if (!header || best == 0)
    return false;
  memcpy(header, targets[best].header, sizeof targets->header - 1);
  return true;
}
