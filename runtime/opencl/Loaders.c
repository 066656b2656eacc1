#include "Loaders.h"

#include "runtime/base/System.h"
#include "runtime/base/Text.h"

#include <stdlib.h>

static clc_status refuse(const Build *build, cl_program *handle) {
  *handle = NULL;
  clc_log(&build->program->log, "cannot use the build: its form is not for OpenCL");
  return CLC_UNSUPPORTED_DEVICE;
}

const Loader *clc_loader_of(const Candidate *candidate) {
  static const Loader none = {"build", CLC_ORIGIN_NONE, refuse};
  static const Loader loaders[BuildFormCount] = {
      [SpirvForm] = {"SPIR-V", CLC_ORIGIN_SPIRV, clc_load_spirv},
      [SourceForm] = {"source", CLC_ORIGIN_SOURCE, clc_load_source},
      [PtxForm] = {"PTX", CLC_ORIGIN_PTX, clc_load_ptx}};
  uint32_t form = candidate->form;
  return form < BuildFormCount && loaders[form].load ? &loaders[form] : &none;
}

bool clc_allows(const clc_program *program, const Candidate *candidate) {
  if (program->requiredOrigin != CLC_ORIGIN_NONE)
    return originOf(candidate) == program->requiredOrigin;
  if (program->module.source_count == 0 || originOf(candidate) == CLC_ORIGIN_SOURCE)
    return true;
  char *check = clc_copy_variable("CLC_LAYER_CHECK");
  bool isChecked = check != NULL;
  free(check);
  return !isChecked;
}
