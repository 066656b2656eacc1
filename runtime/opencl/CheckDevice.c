// What a device would get of a module, found without building it.

#include "Device.h"
#include "Loaders.h"
#include "Reuse.h"
#include "runtime/base/Status.h"
#include "runtime/choice/Choice.h"

clc_status clc_check_device(const clc_pack *pack, uint32_t module, cl_device_id device,
                            clc_origin *origin, clc_error *error) {
  *origin = CLC_ORIGIN_NONE;
  if (module >= clc_pack_module_count(pack))
    return CLC_FAIL(CLC_OUT_OF_RANGE, error, "the container has no module %u", (unsigned)module);

  DeviceFacts facts = clc_ask_device(device);
  Candidate chosen;
  clc_error reason = {""};
  clc_status status = clc_choose_build(pack, module, &facts, &chosen, &reason);
  clc_free_facts(&facts);
  if (status == CLC_OK)
    *origin = originOf(&chosen);
  else if (status == CLC_UNSUPPORTED_DEVICE)
    *origin = clc_baked_origin(pack, module, device);

  if (status == CLC_OK && *origin != CLC_ORIGIN_SOURCE)
    return CLC_OK;
  if (status == CLC_OK && *chosen.device)
    clc_set_error(error, "the build for '%s' is no SPIR-V", chosen.device);
  else
    clc_set_error(error, "%s", reason.message);
  return *origin == CLC_ORIGIN_NONE ? status : CLC_OK;
}

bool clc_is_module_for_device(const clc_pack *pack, uint32_t module, cl_device_id device) {
  if (module >= clc_pack_module_count(pack))
    return false;
  DeviceFacts facts = clc_ask_device(device);
  bool isMeant = clc_is_meant_for(pack, module, &facts);
  clc_free_facts(&facts);
  return isMeant;
}

bool clc_device_has_kernel(const clc_pack *pack, uint32_t ordinal, cl_device_id device) {
  clc_kernel kernel;
  if (clc_pack_kernel(pack, ordinal, &kernel) != CLC_OK)
    return false;
  DeviceFacts facts = clc_ask_device(device);
  Candidate chosen;
  clc_status status = clc_choose_build(pack, kernel.module, &facts, &chosen, NULL);
  clc_free_facts(&facts);
  if (status == CLC_OK)
    return clc_build_has_kernel(pack, &chosen, ordinal);
  Candidate generic = {.module = kernel.module};
  return clc_baked_origin(pack, kernel.module, device) != CLC_ORIGIN_NONE &&
         clc_build_has_kernel(pack, &generic, ordinal);
}
