// Makes a program from embedded source.

#include "Device.h"
#include "Join.h"
#include "Loaders.h"
#include "Steps.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
  clc_status status = clc_check_call(build, "clCreateProgramWithSource", code);
  return status == CLC_OK ? clc_run_compiler(build, *handle, options, linkLater) : status;
}

static clc_status compileUnit(const Build *build, uint32_t index, cl_program *handle) {
  const Candidate *candidate = candidateOf(build);
  clc_source source;
  char *text;
  clc_status status = clc_check_unpacked(
      build, clc_unpack_unit(build->program->pack, candidate, index, &source, &text));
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
  clc_release_handle(handle);
  if (*log)
    (*log)[logLength] = '\0';
  return false;
}

clc_status clc_load_source(const Build *build, cl_program *handle) {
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
    clc_copy_driver_log(build, *handle);
    status = clc_check_call(build, "clLinkProgram", code);
  }
  for (uint32_t i = 0; i < count; ++i)
    clc_release_handle(&units[i]);
  free((void *)units);
  return status;
}
