// Builds a program from the best of its module's builds that the driver takes.

#include "Device.h"
#include "Loaders.h"
#include "Macros.h"
#include "Reuse.h"
#include "Steps.h"
#include "runtime/base/Text.h"
#include "runtime/choice/Choice.h"

static clc_status buildCandidate(const Build *build) {
  cl_program *handle = &build->program->handle;
  clc_status status = clc_loader_of(candidateOf(build))->load(build, handle);
  if (status != CLC_OK)
    clc_release_handle(handle);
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
      clc_log(&build->program->log, "cannot use the SPIR-V: %s", reason.message);
    return status;
  }
  status = clc_check_macros(build, candidate);
  if (status != CLC_OK)
    return status;

  if (*candidate->device)
    clc_log(&program->log, "taking the build for '%s'", candidate->device);
  program->refusesVendorOptions = false;
  status = buildCandidate(build);
  if (status == CLC_OK || !program->refusesVendorOptions)
    return status;
  clc_log(&build->program->log, "trying again without the vendor's options");
  return buildCandidate(build);
}

static clc_status buildFromBest(const Build *build) {
  clc_program *program = build->program;
  uint32_t module = program->module.index;
  clc_status status = CLC_UNSUPPORTED_DEVICE;
  for (uint32_t position = 0;
       clc_next_candidate(program->pack, module, &build->facts, &position, &program->chosen);) {
    if (!clc_allows(program, &program->chosen))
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
    clc_log(&build->program->log,
            "the module has no source to fall back on: compile it with --embed-source");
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
    clc_release_handle(&program->handle);
    program->binary = CLC_BINARY_NONE;
  }
  if (!program->handle) {
    status = buildFromBest(&build);
    if (status == CLC_OK)
      clc_keep_binary(&build);
  }
  if (program->handle)
    program->origin = originOf(&program->chosen);
  clc_free_facts(&build.facts);
  return status;
}
