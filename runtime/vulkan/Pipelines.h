// A kernel's layout, and its pipeline for each set of specialization constants.

#ifndef CLC_RUNTIME_VULKAN_PIPELINES_H
#define CLC_RUNTIME_VULKAN_PIPELINES_H

#include "Program.h"

/// The constants that a launch decides: its shape, and the number of elements of each parameter in
/// local memory.
typedef struct LaunchConstants {
  uint32_t words[ShapeCount + MaxParameters];
} LaunchConstants;

/// Of a kind that has a descriptor.
VkDescriptorType clc_vk_descriptor_type(clc_vk_kind kind);

clc_status clc_vk_create_set_layout(const clc_vk_device *device,
                                    const VkDescriptorSetLayoutBinding *bindings, uint32_t count,
                                    VkDescriptorSetLayout *layout, clc_error *error);

/// Fails if the kernel is beyond a limit of the device. The caller holds the program's mutex.
clc_status clc_vk_create_layout(clc_vk_kernel *kernel, clc_error *error);

/// Finds or makes the pipeline for these and for the program's own constants.
clc_status clc_vk_get_pipeline(const clc_vk_kernel *kernel, const LaunchConstants *constants,
                               VkPipeline *pipeline, clc_error *error);

/// And the layout.
void clc_vk_destroy_pipelines(clc_vk_kernel *kernel);

#endif
