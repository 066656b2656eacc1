// Makes a program from PTX, which NVIDIA's driver takes as a binary.

#include "DriverBinary.h"
#include "Loaders.h"
#include "Ptx.h"
#include "Steps.h"
#include "runtime/base/Text.h"

#include <stdlib.h>
#include <string.h>

static clc_status buildPtxText(const Build *build, const char *text, cl_program *handle) {
  cl_int code = CL_SUCCESS;
  Bytes binary = {(unsigned char *)text, strlen(text)};
  *handle = clc_create_from_binaries(build->context, 1, &build->device, &binary, &code);
  clc_status status = clc_check_call(build, "clCreateProgramWithBinary", code);
  return status == CLC_OK ? clc_run_compiler(build, *handle, NULL, false) : status;
}

clc_status clc_load_ptx(const Build *build, cl_program *handle) {
  const clc_program *program = build->program;
  clc_source unit;
  char *text;
  clc_status status = clc_check_unpacked(
      build, clc_unpack_unit(program->pack, candidateOf(build), 0, &unit, &text));
  if (status != CLC_OK)
    return status;
  for (size_t i = 0; i < program->settingCount; ++i)
    clc_set_ptx_constant(text, program->settings[i].id, bitsOf(&program->settings[i]));
  // The other math options only allow something.
  if (strstr(build->options, "-cl-fp32-correctly-rounded-divide-sqrt"))
    clc_make_ptx_exact(text);
  status = buildPtxText(build, text, handle);
  if (status != CLC_OK && clc_raise_ptx_target(text, build->device)) {
    clc_log(&build->program->log,
            "trying again with the instructions of this GPU, which inline PTX may need");
    clc_release_handle(handle);
    status = buildPtxText(build, text, handle);
  }
  free(text);
  return status;
}
