// What recorded launches hold until they have run.

#ifndef CLC_RUNTIME_VULKAN_BATCH_H
#define CLC_RUNTIME_VULKAN_BATCH_H

#include "Program.h"

typedef struct Pool Pool;
typedef struct Chunk Chunk;
typedef struct Output Output;

struct clc_vk_batch {
  const clc_vk_device *device;
  /// Each is a list, and the first element of it that may have room.
  Pool *pools, *pool;
  Chunk *chunks, *chunk;
  Output *outputs;
};

/// Of the kernel's layout.
clc_status clc_vk_batch_set(clc_vk_batch *batch, const clc_vk_kernel *kernel, VkDescriptorSet *set,
                            clc_error *error);

/// Room in a uniform buffer.
clc_status clc_vk_batch_space(clc_vk_batch *batch, uint32_t size, VkDescriptorBufferInfo *place,
                              unsigned char **bytes, clc_error *error);

/// The buffer into which the program's kernels print.
clc_status clc_vk_batch_output(clc_vk_batch *batch, const clc_vk_program *program,
                               VkDeviceAddress *address, clc_error *error);

#endif
