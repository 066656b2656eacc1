#include "Calls.h"

clc_status clc_vk_check_missing(const char *name, clc_error *error) {
  return name ? CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "the Vulkan driver has no %s", name)
              : CLC_OK;
}

clc_status clc_vk_load_gpu_calls(const clc_vk_gpu *gpu, GpuCalls *calls, clc_error *error) {
  PFN_vkGetInstanceProcAddr find = gpu->get_instance_proc_addr;
  VkInstance owner = gpu->instance;
  const char *missing = NULL;
  CLC_GPU_CALLS(CLC_LOAD_CALL)
  return clc_vk_check_missing(missing, error);
}

clc_status clc_vk_load_device_calls(const GpuCalls *gpu, VkDevice device, DeviceCalls *calls,
                                    clc_error *error) {
  PFN_vkGetDeviceProcAddr find = gpu->vkGetDeviceProcAddr;
  VkDevice owner = device;
  const char *missing = NULL;
  CLC_DEVICE_CALLS(CLC_LOAD_CALL)
  return clc_vk_check_missing(missing, error);
}

#define CLC_RESULT(name)                                                                           \
  case name:                                                                                       \
    return #name

static const char *nameOfResult(VkResult result) {
  switch (result) {
    CLC_RESULT(VK_ERROR_OUT_OF_HOST_MEMORY);
    CLC_RESULT(VK_ERROR_OUT_OF_DEVICE_MEMORY);
    CLC_RESULT(VK_ERROR_INITIALIZATION_FAILED);
    CLC_RESULT(VK_ERROR_DEVICE_LOST);
    CLC_RESULT(VK_ERROR_MEMORY_MAP_FAILED);
    CLC_RESULT(VK_ERROR_LAYER_NOT_PRESENT);
    CLC_RESULT(VK_ERROR_EXTENSION_NOT_PRESENT);
    CLC_RESULT(VK_ERROR_FEATURE_NOT_PRESENT);
    CLC_RESULT(VK_ERROR_INCOMPATIBLE_DRIVER);
    CLC_RESULT(VK_ERROR_TOO_MANY_OBJECTS);
    CLC_RESULT(VK_ERROR_FRAGMENTED_POOL);
    CLC_RESULT(VK_ERROR_OUT_OF_POOL_MEMORY);
    CLC_RESULT(VK_ERROR_VALIDATION_FAILED_EXT);
    CLC_RESULT(VK_ERROR_UNKNOWN);
  default:
    return "an error";
  }
}

clc_status clc_vk_check(VkResult result, const char *call, clc_error *error) {
  if (result >= VK_SUCCESS)
    return CLC_OK;
  return CLC_FAIL(CLC_VULKAN_ERROR, error, "%s failed with %s (%d)", call, nameOfResult(result),
                  (int)result);
}
