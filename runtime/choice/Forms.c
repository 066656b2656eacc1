// What each form asks of a device, as the rows of one table.

#include "Choice.h"

#include "runtime/base/Status.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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
    if (isSetOfBits(kind))
      return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "it needs more than the device's %s has",
                      clc_limit_name(kind));
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error,
                    "it needs a %s of %" PRIu64 ", but the device has %" PRIu64,
                    clc_limit_name(kind), need.amount, clc_limit_of(device, kind));
  }
  return CLC_OK;
}

static clc_status checkNeeds(const clc_pack *pack, const Candidate *build,
                             const DeviceFacts *device, clc_error *error) {
  clc_status status = checkFeatures(pack, build, device, error);
  return status == CLC_OK ? checkLimits(pack, build, device, error) : status;
}

static clc_status checkSpirv(const clc_pack *pack, const Candidate *build,
                             const DeviceFacts *device, clc_error *error) {
  if (clc_opencl_version(device) == 0)
    return CLC_FAIL(CLC_OPENCL_ERROR, error, "the device does not give its OpenCL version");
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
  return checkNeeds(pack, build, device, error);
}

static clc_status checkPtx(const clc_pack *pack, const Candidate *build, const DeviceFacts *device,
                           clc_error *error) {
  if (build->sourceCount != 1)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "it has no PTX");
  if (device->addressBits != build->addressBits)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "its PTX has 64-bit addresses");
  for (uint32_t i = 0; i < build->limitCount; ++i) {
    BuildLimit need = clc_build_limit(pack, build, i);
    if (need.kind == Generation && !clc_meets_limit(device, Generation, need.amount))
      return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error,
                      "its PTX is for sm_%" PRIu64 ", but the device is of sm_%" PRIu64,
                      need.amount, device->limits[Generation]);
  }
  return checkNeeds(pack, build, device, error);
}

/// Only the driver knows which branches it takes, so source has no needs that we could check.
static clc_status checkSource(const clc_pack *pack, const Candidate *build,
                              const DeviceFacts *device, clc_error *error) {
  (void)pack;
  (void)device;
  return build->sourceCount > 0
             ? CLC_OK
             : CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "its source has been dropped");
}

typedef clc_status Check(const clc_pack *, const Candidate *, const DeviceFacts *, clc_error *);

clc_status clc_check_candidate(const clc_pack *pack, const Candidate *candidate,
                               const DeviceFacts *device, clc_error *error) {
  static Check *const checks[BuildFormCount] = {
      [SpirvForm] = checkSpirv, [SourceForm] = checkSource, [PtxForm] = checkPtx};
  if (candidate->form >= BuildFormCount || !checks[candidate->form])
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "it has a form that takes a newer runtime");
  return checks[candidate->form](pack, candidate, device, error);
}
