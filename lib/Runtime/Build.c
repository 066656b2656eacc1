// Builds a program from its module's SPIR-V or embedded source.

#include "Device.h"
#include "Program.h"

#include <CL/cl_ext.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Build {
  clc_program *program;
  cl_context context;
  cl_device_id device;
  const char *options; ///< The application's.
} Build;

//===-- The log ---------------------------------------------------------------------------===//

/// Adds a line. Without the memory for it, the log stays as it is.
static void report(const Build *build, const char *start, const char *rest) {
  char **log = &build->program->log;
  size_t used = *log ? strlen(*log) : 0;
  size_t size = strlen(start) + strlen(rest) + 2;
  char *grown = realloc(*log, used + size);
  if (!grown)
    return;
  snprintf(grown + used, size, "%s%s\n", start, rest);
  *log = grown;
}

static void copyDriverLog(const Build *build, cl_program handle) {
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
      report(build, text, "");
  }
  free(text);
}

static clc_status checkCall(const Build *build, const char *call, cl_int code) {
  if (code == CL_SUCCESS)
    return CLC_OK;
  char result[48];
  snprintf(result, sizeof result, " failed with error %d", (int)code);
  report(build, call, result);
  return code == CL_BUILD_PROGRAM_FAILURE || code == CL_COMPILE_PROGRAM_FAILURE ||
                 code == CL_LINK_PROGRAM_FAILURE
             ? CLC_BUILD_FAILED
             : CLC_OPENCL_ERROR;
}

static clc_status checkUnpacked(const Build *build, clc_status status) {
  if (status != CLC_OK)
    report(build, "cannot unpack the module: ", clc_status_string(status));
  return status;
}

//===-- Steps of both ways ----------------------------------------------------------------===//

static void release(cl_program *handle) {
  if (*handle)
    clReleaseProgram(*handle);
  *handle = NULL;
}

static clc_status runCompiler(const Build *build, cl_program handle, const char *storedOptions,
                              bool linkLater) {
  size_t size = strlen(storedOptions) + strlen(build->options) + 2;
  char *options = malloc(size);
  if (!options)
    return CLC_OUT_OF_MEMORY;
  snprintf(options, size, "%s%s%s", storedOptions, *storedOptions && *build->options ? " " : "",
           build->options);
  cl_int code =
      linkLater ? clCompileProgram(handle, 1, &build->device, options, 0, NULL, NULL, NULL, NULL)
                : clBuildProgram(handle, 1, &build->device, options, NULL, NULL);
  free(options);
  copyDriverLog(build, handle);
  return checkCall(build, linkLater ? "clCompileProgram" : "clBuildProgram", code);
}

//===-- From SPIR-V -----------------------------------------------------------------------===//

/// Before OpenCL 2.1, the call comes from cl_khr_il_program.
static clc_status createWithIl(const Build *build, const void *il, size_t size,
                               cl_program *handle) {
  cl_int code = CL_SUCCESS;
  if (clc_device_version(build->device) >= 210) {
    *handle = clCreateProgramWithIL(build->context, il, size, &code);
    return checkCall(build, "clCreateProgramWithIL", code);
  }

  cl_platform_id platform = NULL;
  code = clGetDeviceInfo(build->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                         (void *)&platform, NULL);
  if (code != CL_SUCCESS)
    return checkCall(build, "clGetDeviceInfo", code);
  static const char name[] = "clCreateProgramWithILKHR";
  // ISO C has no cast from an object pointer to a function pointer.
  union {
    void *address;
    clCreateProgramWithILKHR_fn call;
  } create = {clGetExtensionFunctionAddressForPlatform(platform, name)};
  if (!create.address) {
    report(build, "cannot use the SPIR-V: the platform has no ", name);
    return CLC_UNSUPPORTED_DEVICE;
  }
  *handle = create.call(build->context, il, size, &code);
  return checkCall(build, name, code);
}

static clc_status createFromSpirv(const Build *build, cl_program *handle) {
  const clc_module *module = &build->program->module;
  void *spirv = malloc(module->size + 1);
  if (!spirv)
    return CLC_OUT_OF_MEMORY;
  clc_status status = checkUnpacked(
      build, clc_pack_unpack_module(build->program->pack, module->index, spirv, module->size));
  if (status == CLC_OK)
    status = createWithIl(build, spirv, module->size, handle);
  free(spirv);
  return status;
}

static clc_status buildSpirv(const Build *build, cl_program *handle) {
  const clc_program *program = build->program;
  clc_error reason;
  clc_status status = clc_check_spirv(program->pack, &program->module, build->device, &reason);
  if (status != CLC_OK) {
    report(build, "cannot use the SPIR-V: ", reason.message);
    return status;
  }
  if (program->settingCount > 0 && clc_device_version(build->device) < 220) {
    report(build, "cannot use the SPIR-V: ", "setting its constants needs OpenCL 2.2");
    return CLC_UNSUPPORTED_DEVICE;
  }

  status = createFromSpirv(build, handle);
  for (size_t i = 0; i < program->settingCount && status == CLC_OK; ++i) {
    const Setting *setting = &program->settings[i];
    status = checkCall(
        build, "clSetProgramSpecializationConstant",
        clSetProgramSpecializationConstant(*handle, setting->id, setting->size, &setting->value));
  }
  return status == CLC_OK ? runCompiler(build, *handle, program->module.build_options, false)
                          : status;
}

//===-- From source -----------------------------------------------------------------------===//

static uint64_t bitsOf(const Setting *setting) {
  switch (setting->size) {
  case 1:
    return setting->value.u8;
  case 2:
    return setting->value.u16;
  case 4:
    return setting->value.u32;
  default:
    return setting->value.u64;
  }
}

/// The line through which embedded source learns the constants' values. The caller frees it.
static char *defineConstants(const clc_program *program) {
  static const char start[] = "#define __CLC_CONSTANTS(X)";
  size_t size =
      sizeof start + program->settingCount * sizeof " X(4294967295u, 0x0123456789abcdef)" + 1;
  char *line = malloc(size);
  if (!line)
    return NULL;
  size_t used = (size_t)snprintf(line, size, "%s", start);
  for (size_t i = 0; i < program->settingCount; ++i)
    used += (size_t)snprintf(line + used, size - used, " X(%" PRIu32 "u, 0x%" PRIx64 ")",
                             program->settings[i].id, bitsOf(&program->settings[i]));
  snprintf(line + used, size - used, "\n");
  return line;
}

static clc_status compileUnit(const Build *build, uint32_t index, cl_program *handle) {
  const clc_program *program = build->program;
  clc_source source;
  clc_status status = clc_pack_source(program->pack, program->module.index, index, &source);
  if (status != CLC_OK)
    return status;

  char *constants = defineConstants(program);
  char *text = calloc(source.size + 1, 1);
  status = checkUnpacked(build, constants && text
                                    ? clc_pack_unpack_source(program->pack, program->module.index,
                                                             index, text, source.size)
                                    : CLC_OUT_OF_MEMORY);
  if (status == CLC_OK) {
    const char *strings[] = {constants, text};
    cl_int code = CL_SUCCESS;
    *handle = clCreateProgramWithSource(build->context, 2, strings, NULL, &code);
    status = checkCall(build, "clCreateProgramWithSource", code);
  }
  free(text);
  free(constants);
  return status == CLC_OK
             ? runCompiler(build, *handle, source.options, program->module.source_count > 1)
             : status;
}

static clc_status buildSource(const Build *build, cl_program *handle) {
  uint32_t count = build->program->module.source_count;
  if (count == 1)
    return compileUnit(build, 0, handle);

  cl_program *units = (cl_program *)calloc(count, sizeof(cl_program));
  if (!units)
    return CLC_OUT_OF_MEMORY;
  clc_status status = CLC_OK;
  for (uint32_t i = 0; i < count && status == CLC_OK; ++i)
    status = compileUnit(build, i, &units[i]);
  if (status == CLC_OK) {
    cl_int code = CL_SUCCESS;
    *handle = clLinkProgram(build->context, 1, &build->device, "", count, units, NULL, NULL, &code);
    copyDriverLog(build, *handle);
    status = checkCall(build, "clLinkProgram", code);
  }
  for (uint32_t i = 0; i < count; ++i)
    release(&units[i]);
  free((void *)units);
  return status;
}

//===-- The choice ------------------------------------------------------------------------===//

static clc_status buildFrom(const Build *build, clc_origin origin) {
  cl_program *handle = &build->program->handle;
  clc_status status =
      origin == CLC_ORIGIN_SPIRV ? buildSpirv(build, handle) : buildSource(build, handle);
  if (status == CLC_OK)
    build->program->origin = origin;
  else
    release(handle);
  return status;
}

clc_status clc_program_build(clc_program *program, cl_context context, cl_device_id device,
                             const char *options) {
  clc_forget_build(program);
  program->device = device;
  Build build = {program, context, device, options ? options : ""};

  clc_status status = CLC_UNSUPPORTED_DEVICE;
  if (program->requiredOrigin != CLC_ORIGIN_SOURCE) {
    status = buildFrom(&build, CLC_ORIGIN_SPIRV);
    bool driverRefused = status == CLC_UNSUPPORTED_DEVICE || status == CLC_BUILD_FAILED ||
                         status == CLC_OPENCL_ERROR;
    if (!driverRefused || program->requiredOrigin == CLC_ORIGIN_SPIRV)
      return status;
  }
  if (program->module.source_count > 0)
    return buildFrom(&build, CLC_ORIGIN_SOURCE);
  report(&build, "the module has no source to fall back on: ", "compile it with --embed-source");
  return status;
}
