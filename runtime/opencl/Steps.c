#include "Steps.h"

#include "Options.h"
#include "runtime/base/Text.h"

#include <stdlib.h>
#include <string.h>

void clc_copy_driver_log(const Build *build, cl_program handle) {
  size_t size = 0;
  if (!handle || clGetProgramBuildInfo(handle, build->device, CL_PROGRAM_BUILD_LOG, 0, NULL,
                                       &size) != CL_SUCCESS)
    return;
  char *text = calloc(size + 1, 1);
  if (text && clGetProgramBuildInfo(handle, build->device, CL_PROGRAM_BUILD_LOG, size, text,
                                    NULL) == CL_SUCCESS) {
    size = strlen(text);
    while (size > 0 && text[size - 1] == '\n')
      text[--size] = '\0';
    if (size > 0)
      clc_log(&build->program->log, "%s", text);
  }
  free(text);
}

clc_status clc_check_call(const Build *build, const char *call, cl_int code) {
  if (code == CL_SUCCESS)
    return CLC_OK;
  clc_log(&build->program->log, "%s failed with error %d", call, (int)code);
  return code == CL_BUILD_PROGRAM_FAILURE || code == CL_COMPILE_PROGRAM_FAILURE ||
                 code == CL_LINK_PROGRAM_FAILURE
             ? CLC_BUILD_FAILED
             : CLC_OPENCL_ERROR;
}

clc_status clc_check_unpacked(const Build *build, clc_status status) {
  if (status != CLC_OK)
    clc_log(&build->program->log, "cannot unpack the module: %s", clc_status_string(status));
  return status;
}

void clc_release_handle(cl_program *handle) {
  if (*handle)
    clReleaseProgram(*handle);
  *handle = NULL;
}

clc_status clc_run_compiler(const Build *build, cl_program handle, const char *unitOptions,
                            bool linkLater) {
  clc_program *program = build->program;
  char *stored = clc_stored_options(candidateOf(build), unitOptions, &build->facts, build->options);
  if (stored && program->refusesVendorOptions)
    clc_drop_vendor_options(stored);
  char *options = clc_join_options(stored, build->options);
  if (!options) {
    free(stored);
    return CLC_OUT_OF_MEMORY;
  }
  cl_int code =
      linkLater ? clCompileProgram(handle, 1, &build->device, options, 0, NULL, NULL, NULL, NULL)
                : clBuildProgram(handle, 1, &build->device, options, NULL, NULL);
  if (code == CL_INVALID_BUILD_OPTIONS || code == CL_INVALID_COMPILER_OPTIONS)
    program->refusesVendorOptions |= clc_drop_vendor_options(stored);
  free(options);
  free(stored);
  clc_copy_driver_log(build, handle);
  return clc_check_call(build, linkLater ? "clCompileProgram" : "clBuildProgram", code);
}
