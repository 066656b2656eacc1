#include "Choice.h"

#include "runtime/base/Status.h"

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
