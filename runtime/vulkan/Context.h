// An instance, a device and a queue of the runtime's own.

#ifndef CLC_RUNTIME_VULKAN_CONTEXT_H
#define CLC_RUNTIME_VULKAN_CONTEXT_H

#include "Device.h"

// clang-format off
#define CLC_CONTEXT_CALLS(X)                                                                       \
  X(vkAllocateCommandBuffers) X(vkBeginCommandBuffer) X(vkCmdCopyBuffer) X(vkCreateCommandPool)    \
  X(vkCreateDevice) X(vkDestroyCommandPool) X(vkDestroyDevice) X(vkDestroyInstance)                \
  X(vkEndCommandBuffer) X(vkEnumeratePhysicalDevices) X(vkGetDeviceQueue)                          \
  X(vkGetPhysicalDeviceQueueFamilyProperties) X(vkQueueSubmit) X(vkQueueWaitIdle)                  \
  X(vkResetCommandPool)
// clang-format on

typedef struct ContextCalls {
  CLC_CONTEXT_CALLS(CLC_CALL_MEMBER)
} ContextCalls;

struct clc_vk_context {
  clc_vk_gpu gpu;
  ContextCalls calls;
  VkDevice handle;
  clc_vk_device *device;
  VkQueue queue;
  VkCommandPool pool;
  VkCommandBuffer commands;
  clc_vk_batch *batch;
  bool isRecording;
  /// Once launches have been lost, no later result can be trusted.
  bool hasFailed;
  clc_error failure;
};

#ifdef __cplusplus
extern "C" {
#endif

/// For the GPU at that place in Vulkan's list. It is null for one that can run no kernels, and for
/// a CPU, whose drivers keep no code. Past the last, and without Vulkan, gives CLC_OUT_OF_RANGE.
clc_status clc_vk_context_for_baking(uint32_t index, clc_vk_context **context);

#ifdef __cplusplus
}
#endif

#endif
