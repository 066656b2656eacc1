// What a physical device has, and whether a module can run on it.

#ifndef CLC_RUNTIME_VULKAN_GPU_H
#define CLC_RUNTIME_VULKAN_GPU_H

#include "Calls.h"
#include "Module.h"

typedef struct Gpu {
  GpuCalls calls;
  VkPhysicalDeviceProperties properties;
  uint32_t version; ///< The lower of the instance's and the device's.
  NeedSet supported;
  NeedSet enabled; ///< All that is supported, until there is a device.
} Gpu;

/// Fails for one that could run no module.
clc_status clc_vk_describe_gpu(const clc_vk_gpu *handles, Gpu *gpu, clc_error *error);

/// Whether this is met only once vkCreateDevice is asked for it.
bool clc_vk_must_enable(const Gpu *gpu, const Need *need);

/// Keeps as enabled what a device of `info` has. Fails if that could run no module.
clc_status clc_vk_note_enabled(Gpu *gpu, const VkDeviceCreateInfo *info, clc_error *error);

clc_status clc_vk_check_module(const Gpu *gpu, const Module *module, clc_error *error);

typedef struct Demand {
  const char *what;
  uint64_t amount;
  uint32_t limit;
} Demand;

/// The list ends with one without a text.
clc_status clc_vk_check_demands(const Gpu *gpu, const Kernel *kernel, const Demand *demands,
                                clc_error *error);

#endif
