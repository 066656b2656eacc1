// Checks a launch's arguments, and puts them where its kernel reads them.

#ifndef CLC_RUNTIME_VULKAN_ARGUMENTS_H
#define CLC_RUNTIME_VULKAN_ARGUMENTS_H

#include "Batch.h"
#include "Pipelines.h"

clc_status clc_vk_check_argument_count(const Kernel *kernel, uint32_t count, clc_error *error);

/// Fills in the words after the shape.
clc_status clc_vk_size_local_memory(const clc_vk_kernel *kernel, const clc_vk_argument *arguments,
                                    LaunchConstants *constants, clc_error *error);

/// Writes to the push constants, and to a new `*set` if the kernel has descriptors.
clc_status clc_vk_place_arguments(clc_vk_batch *batch, const clc_vk_kernel *kernel,
                                  const clc_vk_argument *arguments, unsigned char *push,
                                  VkDescriptorSet *set, clc_error *error);

#endif
