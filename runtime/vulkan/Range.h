// A launch's range, checked and with its local size settled.

#ifndef CLC_RUNTIME_VULKAN_RANGE_H
#define CLC_RUNTIME_VULKAN_RANGE_H

#include "Module.h"

/// All three dimensions are filled in.
typedef struct Range {
  uint32_t global[3], local[3], offset[3];
  uint32_t whole[3]; ///< The number of groups that have the local size.
  uint32_t rest[3];  ///< The size of the smaller group after them, or 0.
} Range;

clc_status clc_vk_settle_range(const clc_vk_range *given, const Kernel *kernel,
                               const VkPhysicalDeviceLimits *limits, Range *range,
                               clc_error *error);

#endif
