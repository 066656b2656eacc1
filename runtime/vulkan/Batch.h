// What recorded launches hold until they have run.

#ifndef CLC_RUNTIME_VULKAN_BATCH_H
#define CLC_RUNTIME_VULKAN_BATCH_H

#include "Program.h"
#include "Range.h"

enum { RegionCount = 8 };

typedef struct Region {
  VkPipeline pipeline;
  uint32_t first[3], count[3]; ///< In groups.
} Region;

/// The dispatches of a launch.
typedef struct Plan {
  Range range;
  Region regions[RegionCount];
  unsigned regionCount;

  // What it was made for. The kernel is null if it serves no other launch.
  const clc_vk_kernel *kernel;
  clc_vk_range given;
  uint64_t valuesVersion;
} Plan;

typedef struct Pool Pool;
typedef struct Chunk Chunk;
typedef struct Output Output;

struct clc_vk_batch {
  const clc_vk_device *device;
  /// Each is a list, and the first element of it that may have room.
  Pool *pools, *pool;
  Chunk *chunks, *chunk;
  Output *outputs;
  Plan plan; ///< Of the last launch, since the next is often like it.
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
