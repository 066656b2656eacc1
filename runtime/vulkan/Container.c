#include "Container.h"

#include <stdlib.h>

static clc_status readBuild(const clc_pack *pack, const Candidate *build, Module *module,
                            clc_error *error) {
  size_t size = clc_build_source(pack, build, 0).size;
  void *bytes = malloc(size + 1);
  clc_status status = bytes ? clc_build_unpack_source(pack, build, 0, bytes) : CLC_OUT_OF_MEMORY;
  if (status == CLC_OK)
    status = clc_vk_read_module(bytes, size, module, error);
  else
    clc_set_error(error, "it can't be unpacked: %s", clc_status_string(status));
  free(bytes);
  return status;
}

/// The limits by which clc-reflect --for judges a build too.
static clc_status checkSizes(const Gpu *gpu, const Kernel *kernel, clc_error *error) {
  const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
  const uint32_t *size = kernel->requiredSize, *most = limits->maxComputeWorkGroupSize;
  const Demand demands[] = {
      {"bytes of push constants", kernel->pushSize, limits->maxPushConstantsSize},
      {"bytes of local memory", kernel->localSize, limits->maxComputeSharedMemorySize},
      {"work-items in x", size[0], most[0]},
      {"work-items in y", size[1], most[1]},
      {"work-items in z", size[2], most[2]},
      {"work-items in a group", (uint64_t)size[0] * size[1] * size[2],
       limits->maxComputeWorkGroupInvocations},
      {NULL}};
  return clc_vk_check_demands(gpu, kernel, demands, error);
}

clc_status clc_vk_choose_build(const Gpu *gpu, const clc_pack *pack, uint32_t index,
                               Candidate *build, Module *module, clc_error *error) {
  *module = (Module){0};
  if (index >= clc_pack_module_count(pack))
    return CLC_FAIL(CLC_OUT_OF_RANGE, error, "the container has no module %u", index);
  clc_error reason = {"the module has no build for Vulkan; compile it with --for vulkan"};
  for (uint32_t number = 1; number <= clc_pack_build_count(pack, index); ++number) {
    *build = clc_pack_build(pack, index, number, false);
    if (build->form != VulkanForm || build->sourceCount != 1)
      continue;
    clc_error own;
    clc_vk_free_module(module);
    clc_status status = readBuild(pack, build, module, &own);
    if (status == CLC_OK)
      status = clc_vk_check_module(gpu, module, &own);
    for (uint32_t i = 0; status == CLC_OK && i < module->kernelCount; ++i)
      status = checkSizes(gpu, &module->kernels[i], &own);
    if (status == CLC_OK)
      return status;
    clc_set_error(&reason, "the build for '%s': %s", build->device, own.message);
    if (status != CLC_UNSUPPORTED_DEVICE && status != CLC_TOO_NEW)
      return CLC_FAIL(status, error, "%s", reason.message);
  }
  return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "%s", reason.message);
}
