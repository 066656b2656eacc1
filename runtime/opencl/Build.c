// Builds a program from the best of its module's builds that the driver takes.

#include "Device.h"
#include "Join.h"
#include "Macros.h"
#include "Options.h"
#include "Patch.h"
#include "Program.h"
#include "Ptx.h"
#include "Reuse.h"
#include "runtime/base/Text.h"
#include "runtime/choice/Choice.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

//===-- The log ---------------------------------------------------------------------------===//

static void report(const Build *build, const char *start, const char *rest) {
  clc_log(&build->program->log, "%s%s", start, rest);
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
  clc_log(&build->program->log, "%s failed with error %d", call, (int)code);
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

//===-- Steps of all forms ----------------------------------------------------------------===//

static void release(cl_program *handle) {
  if (*handle)
    clReleaseProgram(*handle);
  *handle = NULL;
}

/// The build that is being tried.
static const Candidate *candidateOf(const Build *build) { return &build->program->chosen; }

/// `unitOptions` are null for all but source.
static clc_status runCompiler(const Build *build, cl_program handle, const char *unitOptions,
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
  copyDriverLog(build, handle);
  return checkCall(build, linkLater ? "clCompileProgram" : "clBuildProgram", code);
}

//===-- From SPIR-V -----------------------------------------------------------------------===//

typedef cl_program CL_API_CALL CreateWithIl(cl_context, const void *, size_t, cl_int *);
typedef cl_int CL_API_CALL SetConstant(cl_program, cl_uint, size_t, const void *);

/// With a device or loader before OpenCL 2.1, the call comes from cl_khr_il_program.
static clc_status createWithIl(const Build *build, const void *il, size_t size,
                               cl_program *handle) {
  cl_int code = CL_SUCCESS;
  CreateWithIl *createInCore = (CreateWithIl *)CLC_NEWER_CALL(clCreateProgramWithIL);
  if (createInCore && clc_opencl_version(&build->facts) >= 210) {
    *handle = createInCore(build->context, il, size, &code);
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
    CreateWithIl *call;
  } create = {clGetExtensionFunctionAddressForPlatform(platform, name)};
  if (!create.address) {
    report(build, "cannot use the SPIR-V: the platform has no ", name);
    return CLC_UNSUPPORTED_DEVICE;
  }
  *handle = create.call(build->context, il, size, &code);
  return checkCall(build, name, code);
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
  SetConstant *set = (SetConstant *)CLC_NEWER_CALL(clSetProgramSpecializationConstant);
  for (size_t i = 0; i < program->settingCount && status == CLC_OK; ++i) {
    const Setting *setting = &program->settings[i];
    if (isPresent[i] && set && clc_opencl_version(&build->facts) >= 220)
      status = checkCall(build, "clSetProgramSpecializationConstant",
                         set(*handle, setting->id, setting->size, &setting->value));
  }
  free(isPresent);
  return status;
}

static clc_status buildSpirv(const Build *build, cl_program *handle) {
  const clc_program *program = build->program;
  const Candidate *candidate = candidateOf(build);
  // Applications of the first release count on getting the source here.
  if (program->settingCount > 0 && clc_opencl_version(&build->facts) < 220 &&
      candidate->number == 0 && candidate->sourceCount > 0 &&
      program->requiredOrigin == CLC_ORIGIN_NONE) {
    report(build, "cannot use the SPIR-V: ", "setting its constants needs OpenCL 2.2");
    return CLC_UNSUPPORTED_DEVICE;
  }

  void *spirv;
  clc_status status = checkUnpacked(build, clc_unpack_spirv(program->pack, candidate, &spirv));
  if (status == CLC_OK)
    status = createFromSpirv(build, spirv, handle);
  free(spirv);
  return status == CLC_OK ? runCompiler(build, *handle, NULL, false) : status;
}

//===-- From source -----------------------------------------------------------------------===//

/// The lines through which embedded source learns the constants' values, and whether to check its
/// kernels' arguments. The caller frees them.
static char *defineConstants(const clc_program *program) {
  static const char start[] = "#define __CLC_CONSTANTS(X)";
  static const char check[] = "#define __CLC_CHECK_ARGUMENTS\n";
  size_t size = sizeof start + sizeof check +
                program->settingCount * sizeof " X(4294967295u, 0x0123456789abcdef)" + 1;
  char *line = malloc(size);
  if (!line)
    return NULL;
  size_t used = (size_t)snprintf(line, size, "%s", start);
  for (size_t i = 0; i < program->settingCount; ++i)
    used += (size_t)snprintf(line + used, size - used, " X(%" PRIu32 "u, 0x%" PRIx64 ")",
                             program->settings[i].id, bitsOf(&program->settings[i]));
  snprintf(line + used, size - used, "\n%s", program->checksArguments ? check : "");
  return line;
}

static clc_status compileText(const Build *build, const char *text, const char *options,
                              bool linkLater, cl_program *handle) {
  char *constants = defineConstants(build->program);
  if (!constants)
    return CLC_OUT_OF_MEMORY;
  const char *strings[] = {constants, text};
  cl_int code = CL_SUCCESS;
  *handle = clCreateProgramWithSource(build->context, 2, strings, NULL, &code);
  free(constants);
  clc_status status = checkCall(build, "clCreateProgramWithSource", code);
  return status == CLC_OK ? runCompiler(build, *handle, options, linkLater) : status;
}

static clc_status compileUnit(const Build *build, uint32_t index, cl_program *handle) {
  const Candidate *candidate = candidateOf(build);
  clc_source source;
  char *text;
  clc_status status =
      checkUnpacked(build, clc_unpack_unit(build->program->pack, candidate, index, &source, &text));
  if (status == CLC_OK)
    status = compileText(build, text, source.options, candidate->sourceCount > 1, handle);
  free(text);
  return status;
}

/// The units as one text, if they have the same options and can be joined. The caller frees it.
static char *joinUnits(const Build *build, const char **options) {
  const clc_pack *pack = build->program->pack;
  uint32_t count = candidateOf(build)->sourceCount;
  char **texts = (char **)calloc(count, sizeof(char *));
  // Joining renames types, which the information on arguments would show.
  bool canJoin = texts && !strstr(build->options, "-cl-kernel-arg-info");
  for (uint32_t i = 0; i < count && canJoin; ++i) {
    clc_source source;
    canJoin = clc_unpack_unit(pack, candidateOf(build), i, &source, &texts[i]) == CLC_OK &&
              (i == 0 || strcmp(source.options, *options) == 0) &&
              !strstr(source.options, "-cl-kernel-arg-info") && !strstr(source.options, "CLC++");
    if (canJoin)
      *options = source.options;
  }
  char *joined = canJoin ? clc_join_units((const char *const *)texts, count) : NULL;
  for (uint32_t i = 0; i < count && texts; ++i)
    free(texts[i]);
  free((void *)texts);
  return joined;
}

/// A failure leaves no trace in the log: the build of the separate units has the last word.
static bool buildJoined(const Build *build, cl_program *handle) {
  const char *options = "";
  char *text = joinUnits(build, &options);
  if (!text)
    return false;
  char **log = &build->program->log;
  size_t logLength = *log ? strlen(*log) : 0;
  clc_status status = compileText(build, text, options, false, handle);
  free(text);
  if (status == CLC_OK)
    return true;
  release(handle);
  if (*log)
    (*log)[logLength] = '\0';
  return false;
}

static clc_status buildSource(const Build *build, cl_program *handle) {
  uint32_t count = candidateOf(build)->sourceCount;
  if (count == 1)
    return compileUnit(build, 0, handle);
  // PoCL 3.1 and NVIDIA's 580 cache what clBuildProgram gives, but not what clLinkProgram does.
  bool gainsByJoining =
      clc_is_on_platform(build->device, CLC_POCL) || clc_is_on_platform(build->device, CLC_NVIDIA);
  if (gainsByJoining && buildJoined(build, handle))
    return CLC_OK;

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

//===-- From PTX --------------------------------------------------------------------------===//

static clc_status buildPtxText(const Build *build, const char *text, cl_program *handle) {
  size_t size = strlen(text);
  const unsigned char *binary = (const unsigned char *)text;
  cl_int code = CL_SUCCESS;
  *handle =
      clCreateProgramWithBinary(build->context, 1, &build->device, &size, &binary, NULL, &code);
  clc_status status = checkCall(build, "clCreateProgramWithBinary", code);
  return status == CLC_OK ? runCompiler(build, *handle, NULL, false) : status;
}

static clc_status buildPtx(const Build *build, cl_program *handle) {
  const clc_program *program = build->program;
  clc_source unit;
  char *text;
  clc_status status =
      checkUnpacked(build, clc_unpack_unit(program->pack, candidateOf(build), 0, &unit, &text));
  if (status != CLC_OK)
    return status;
  for (size_t i = 0; i < program->settingCount; ++i)
    clc_set_ptx_constant(text, program->settings[i].id, bitsOf(&program->settings[i]));
  // The other math options only allow something.
  if (strstr(build->options, "-cl-fp32-correctly-rounded-divide-sqrt"))
    clc_make_ptx_exact(text);
  status = buildPtxText(build, text, handle);
  if (status != CLC_OK && clc_raise_ptx_target(text, build->device)) {
    report(build, "trying again ", "with the instructions of this GPU, which inline PTX may need");
    release(handle);
    status = buildPtxText(build, text, handle);
  }
  free(text);
  return status;
}

//===-- The choice ------------------------------------------------------------------------===//

static clc_status buildCandidate(const Build *build) {
  cl_program *handle = &build->program->handle;
  uint32_t form = candidateOf(build)->form;
  clc_status status = form == SourceForm ? buildSource(build, handle)
                      : form == PtxForm  ? buildPtx(build, handle)
                                         : buildSpirv(build, handle);
  if (status != CLC_OK)
    release(handle);
  return status;
}

static clc_status tryCandidate(const Build *build) {
  clc_program *program = build->program;
  const Candidate *candidate = candidateOf(build);
  clc_error reason;
  clc_status status = clc_check_candidate(program->pack, candidate, &build->facts, &reason);
  if (status != CLC_OK) {
    if (*candidate->device)
      clc_log(&program->log, "cannot use the build for '%s': %s", candidate->device,
              reason.message);
    else
      report(build, "cannot use the SPIR-V: ", reason.message);
    return status;
  }
  if ((status = clc_check_macros(build, candidate)) != CLC_OK)
    return status;

  if (*candidate->device)
    clc_log(&program->log, "taking the build for '%s'", candidate->device);
  program->refusesVendorOptions = false;
  status = buildCandidate(build);
  if (status == CLC_OK || !program->refusesVendorOptions)
    return status;
  report(build, "trying again ", "without the vendor's options");
  return buildCandidate(build);
}

static clc_status buildFromBest(const Build *build) {
  clc_program *program = build->program;
  uint32_t module = program->module.index;
  clc_status status = CLC_UNSUPPORTED_DEVICE;
  for (uint32_t position = 0;
       clc_next_candidate(program->pack, module, &build->facts, &position, &program->chosen);) {
    if (!allows(program, &program->chosen))
      continue;
    status = tryCandidate(build);
    if (status != CLC_UNSUPPORTED_DEVICE && status != CLC_BUILD_FAILED &&
        status != CLC_OPENCL_ERROR && status != CLC_INVALID_ARGUMENT)
      return status;
  }
  if (!clc_pack_has_generic(program->pack, module))
    clc_log(&program->log,
            "the module has no generic build, and none that suits this device of '%s'",
            clc_vendor_of(&build->facts).name);
  else if (program->module.source_count == 0 && program->requiredOrigin != CLC_ORIGIN_SPIRV)
    report(build, "the module has no source to fall back on: ", "compile it with --embed-source");
  return status;
}

clc_status clc_program_build(clc_program *program, cl_context context, cl_device_id device,
                             const char *options) {
  clc_forget_build(program);
  program->device = device;
  Build build = {program, context, device, options ? options : "", clc_ask_device(device)};
  clc_status status = CLC_OK;
  // An earlier release may have baked a binary that ignores a macro.
  if (clc_reuse_binary(&build) && program->binary == CLC_BINARY_BAKED &&
      clc_check_macros(&build, &program->chosen) != CLC_OK) {
    release(&program->handle);
    program->binary = CLC_BINARY_NONE;
  }
  if (!program->handle) {
    status = buildFromBest(&build);
    if (status == CLC_OK)
      clc_keep_binary(&build);
  }
  clc_free_facts(&build.facts);
  return status;
}
