#include "Choice.h"

#include "runtime/base/Status.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool clc_next_candidate(const clc_pack *pack, uint32_t module, const DeviceFacts *device,
                        uint32_t *position, Candidate *candidate) {
  // The list is walked twice, and the generic build ends each round.
  uint32_t round = clc_pack_build_count(pack, module) + 1;
  Vendor vendor = clc_vendor_of(device);
  while (*position < 2 * round) {
    bool isFirstRound = *position < round;
    *candidate = clc_pack_build(pack, module, ++*position % round, !isFirstRound);
    bool isOwn = *candidate->device && strcmp(candidate->vendor, vendor.name) == 0;
    if (candidate->number == 0
            ? clc_pack_has_generic(pack, module) && (isFirstRound || candidate->sourceCount > 0)
        : isFirstRound ? isOwn
                       : !isOwn && !*candidate->vendor)
      return true;
  }
  return false;
}

bool clc_is_meant_for(const clc_pack *pack, uint32_t module, const DeviceFacts *device) {
  uint32_t position = 0;
  Candidate first;
  return clc_next_candidate(pack, module, device, &position, &first);
}

static clc_status checkSpirv(const Candidate *build, const DeviceFacts *device, clc_error *error) {
  unsigned taken = clc_spirv_version(device);
  if (taken == 0)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "the device takes no SPIR-V");
  if (taken < 100 * build->spirvMajor + 10 * build->spirvMinor)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error,
                    "the module needs SPIR-V %u.%u, but the device takes only up to %u.%u",
                    (unsigned)build->spirvMajor, (unsigned)build->spirvMinor, taken / 100,
                    taken % 100 / 10);
  if (device->addressBits != build->addressBits)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error,
                    "the module has %u-bit addresses, but the device has %u-bit ones",
                    (unsigned)build->addressBits, (unsigned)device->addressBits);
  return CLC_OK;
}

static clc_status checkFeatures(const clc_pack *pack, const Candidate *build,
                                const DeviceFacts *device, clc_error *error) {
  char missing[sizeof(clc_error)] = "";
  const char *name;
  for (uint32_t i = 0; clc_pack_string(pack, build->requiredFeatures, i, &name) == CLC_OK; ++i) {
    size_t length = strlen(missing);
    if (!clc_has_feature(device, name))
      snprintf(missing + length, sizeof missing - length, "%s%s", length ? ", " : "", name);
  }
  return *missing ? CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "the device lacks %s", missing)
                  : CLC_OK;
}

static clc_status checkLimits(const clc_pack *pack, const Candidate *build,
                              const DeviceFacts *device, clc_error *error) {
  for (uint32_t i = 0; i < build->limitCount; ++i) {
    BuildLimit need = clc_build_limit(pack, build, i);
    if (need.kind >= LimitKindCount)
      return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "it has needs that take a newer runtime");
    LimitKind kind = (LimitKind)need.kind;
    if (clc_meets_limit(device, kind, need.amount))
      continue;
    if (kind == Generation)
      return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error,
                      "its PTX is for sm_%" PRIu64 ", but the device is of sm_%" PRIu64,
                      need.amount, device->limits[kind]);
    if (isSetOfBits(kind))
      return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "it needs more than the device's %s has",
                      clc_limit_name(kind));
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error,
                    "it needs a %s of %" PRIu64 ", but the device has %" PRIu64,
                    clc_limit_name(kind), need.amount, clc_limit_of(device, kind));
  }
  return CLC_OK;
}

clc_status clc_check_candidate(const clc_pack *pack, const Candidate *candidate,
                               const DeviceFacts *device, clc_error *error) {
  clc_status status;
  switch (candidate->form) {
  case SpirvForm:
    if (clc_opencl_version(device) == 0)
      return CLC_FAIL(CLC_OPENCL_ERROR, error, "the device does not give its OpenCL version");
    status = checkSpirv(candidate, device, error);
    break;
  case PtxForm:
    status = candidate->sourceCount == 1 ? CLC_OK
                                         : CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "it has no PTX");
    if (status == CLC_OK && device->addressBits != candidate->addressBits)
      status = CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "its PTX has 64-bit addresses");
    break;
  case SourceForm: // Only the driver knows which branches it takes.
    return candidate->sourceCount > 0
               ? CLC_OK
               : CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "its source has been dropped");
  default:
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "it has a form that takes a newer runtime");
  }
  if (status == CLC_OK)
    status = checkFeatures(pack, candidate, device, error);
  return status == CLC_OK ? checkLimits(pack, candidate, device, error) : status;
}

clc_status clc_choose_build(const clc_pack *pack, uint32_t module, const DeviceFacts *device,
                            Candidate *chosen, clc_error *error) {
  bool hasTried = false;
  for (uint32_t position = 0; clc_next_candidate(pack, module, device, &position, chosen);) {
    clc_error reason;
    clc_status status = clc_check_candidate(pack, chosen, device, &reason);
    if (status == CLC_OK)
      return status;
    if (*chosen->device)
      clc_set_error(error, "the build for '%s': %s", chosen->device, reason.message);
    else
      clc_set_error(error, "%s", reason.message);
    if (status != CLC_UNSUPPORTED_DEVICE)
      return status;
    hasTried = true;
  }
  if (!hasTried)
    clc_set_error(error, "the module has no generic build, and none for the vendor '%s'",
                  clc_vendor_of(device).name);
  return CLC_UNSUPPORTED_DEVICE;
}
