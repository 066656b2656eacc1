// The functions of Vulkan that the runtime calls. It links no loader.

#ifndef CLC_RUNTIME_VULKAN_CALLS_H
#define CLC_RUNTIME_VULKAN_CALLS_H

#include "clc-tools/vulkan.h"
#include "runtime/base/Status.h"

// clang-format off
#define CLC_GPU_CALLS(X)                                                                           \
  X(vkEnumerateDeviceExtensionProperties) X(vkGetDeviceProcAddr) X(vkGetPhysicalDeviceFeatures2)   \
  X(vkGetPhysicalDeviceMemoryProperties) X(vkGetPhysicalDeviceProperties)                          \
  X(vkGetPhysicalDeviceProperties2)

#define CLC_DEVICE_CALLS(X)                                                                        \
  X(vkAllocateDescriptorSets) X(vkAllocateMemory) X(vkBindBufferMemory) X(vkCmdBindDescriptorSets) \
  X(vkCmdBindPipeline) X(vkCmdDispatch) X(vkCmdPipelineBarrier) X(vkCmdPushConstants)              \
  X(vkCreateBuffer) X(vkCreateComputePipelines) X(vkCreateDescriptorPool)                          \
  X(vkCreateDescriptorSetLayout) X(vkCreatePipelineCache) X(vkCreatePipelineLayout)                \
  X(vkCreateSampler) X(vkCreateShaderModule) X(vkDestroyBuffer) X(vkDestroyDescriptorPool)         \
  X(vkDestroyDescriptorSetLayout) X(vkDestroyPipeline) X(vkDestroyPipelineCache)                   \
  X(vkDestroyPipelineLayout) X(vkDestroySampler) X(vkDestroyShaderModule) X(vkFreeMemory)          \
  X(vkGetBufferDeviceAddress) X(vkGetBufferMemoryRequirements) X(vkGetPipelineCacheData)           \
  X(vkMapMemory) X(vkResetDescriptorPool) X(vkUpdateDescriptorSets)
// clang-format on

#define CLC_CALL_MEMBER(name) PFN_##name name;
typedef struct GpuCalls {
  CLC_GPU_CALLS(CLC_CALL_MEMBER)
} GpuCalls;

typedef struct DeviceCalls {
  CLC_DEVICE_CALLS(CLC_CALL_MEMBER)
} DeviceCalls;

/// Fills in a member of `calls` through `find` and `owner`, or notes its name in `missing`.
#define CLC_LOAD_CALL(name)                                                                        \
  calls->name = (PFN_##name)find(owner, #name);                                                    \
  missing = calls->name ? missing : #name;

/// Fails unless `name` is null.
clc_status clc_vk_check_missing(const char *name, clc_error *error);

clc_status clc_vk_load_gpu_calls(const clc_vk_gpu *gpu, GpuCalls *calls, clc_error *error);
clc_status clc_vk_load_device_calls(const GpuCalls *gpu, VkDevice device, DeviceCalls *calls,
                                    clc_error *error);

/// CLC_OK for a success; else sets the message.
clc_status clc_vk_check(VkResult result, const char *call, clc_error *error);

/// Calls a function of a device or a context whose first parameter is the VkDevice.
#define CLC_VK_CALL(device, error, name, ...)                                                      \
  clc_vk_check((device)->calls.name((device)->handle, __VA_ARGS__), #name, error)

#define CLC_VK_NO_MEMORY(error) CLC_FAIL(CLC_OUT_OF_MEMORY, error, "out of memory")

#endif
