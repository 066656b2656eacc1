// Makes a program from SPIR-V.

#include "Loaders.h"
#include "Patch.h"
#include "Steps.h"
#include "runtime/base/Text.h"

#include <stdlib.h>
#include <string.h>

typedef cl_program CL_API_CALL CreateWithIl(cl_context, const void *, size_t, cl_int *);

/// With a device or loader before OpenCL 2.1, the call comes from cl_khr_il_program.
static clc_status createWithIl(const Build *build, const void *il, size_t size,
                               cl_program *handle) {
  cl_int code = CL_SUCCESS;
  if (clc_opencl_version(&build->facts) >= 210) {
    *handle = clCreateProgramWithIL(build->context, il, size, &code);
    if (code != CL_INVALID_OPERATION)
      return clc_check_call(build, "clCreateProgramWithIL", code);
  }

  cl_platform_id platform = NULL;
  code = clGetDeviceInfo(build->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                         (void *)&platform, NULL);
  if (code != CL_SUCCESS)
    return clc_check_call(build, "clGetDeviceInfo", code);
  static const char name[] = "clCreateProgramWithILKHR";
  // ISO C has no cast from an object pointer to a function pointer.
  union {
    void *address;
    CreateWithIl *call;
  } create = {clGetExtensionFunctionAddressForPlatform(platform, name)};
  if (!create.address) {
    clc_log(&build->program->log, "cannot use the SPIR-V: the platform has no %s", name);
    return CLC_UNSUPPORTED_DEVICE;
  }
  *handle = create.call(build->context, il, size, &code);
  return clc_check_call(build, name, code);
}

/// Returns the new size. Intel's CPU runtime 2026 miscompiles some loops without the hints, so they
/// stay for Intel's drivers, which read them unlisted, and where a driver must know them anyway.
static size_t fitWrapHints(const Build *build, uint32_t *words, size_t size) {
  static const char extension[] = "cl_khr_spirv_no_integer_wrap_decoration";
  if (clc_has_feature(&build->facts, extension) ||
      !clc_has_wrap_extension(words, size / sizeof *words))
    return size;
  bool knowsThem = clc_spirv_version(&build->facts) >= 140 ||
                   strcmp(clc_vendor_of(&build->facts).name, "intel") == 0;
  clc_log(&build->program->log, "the device lacks %s%s", extension,
          knowsThem ? ", but its driver knows the hints" : ", so its hints are dropped");
  return knowsThem ? size : clc_drop_wrap_hints(words, size / sizeof *words) * sizeof *words;
}

static clc_status createFromSpirv(const Build *build, uint32_t *words, cl_program *handle) {
  const clc_program *program = build->program;
  size_t size = fitWrapHints(build, words, candidateOf(build)->spirvSize);
  // Another build may have a constant that this one lacks.
  bool *isPresent = calloc(program->settingCount + 1, sizeof *isPresent);
  if (!isPresent)
    return CLC_OUT_OF_MEMORY;
  for (size_t i = 0; i < program->settingCount; ++i)
    isPresent[i] = clc_set_default(words, size / sizeof *words, &program->settings[i]);

  clc_status status = createWithIl(build, words, size, handle);
  for (size_t i = 0; i < program->settingCount && status == CLC_OK; ++i) {
    const Setting *setting = &program->settings[i];
    if (!isPresent[i] || clc_opencl_version(&build->facts) < 220)
      continue;
    cl_int code =
        clSetProgramSpecializationConstant(*handle, setting->id, setting->size, &setting->value);
    // An older loader lacks the call, and then the new default is enough.
    if (code != CL_INVALID_OPERATION)
      status = clc_check_call(build, "clSetProgramSpecializationConstant", code);
  }
  free(isPresent);
  return status;
}

clc_status clc_load_spirv(const Build *build, cl_program *handle) {
  const clc_program *program = build->program;
  const Candidate *candidate = candidateOf(build);
  void *spirv;
  clc_status status = clc_check_unpacked(build, clc_unpack_spirv(program->pack, candidate, &spirv));
  if (status == CLC_OK)
    status = createFromSpirv(build, spirv, handle);
  free(spirv);
  return status == CLC_OK ? clc_run_compiler(build, *handle, NULL, false) : status;
}
