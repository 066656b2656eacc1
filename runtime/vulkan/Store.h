// Where a pipeline's code comes from, so that the driver need not compile it: the container, or the
// binary cache. Each pipeline has a VkPipelineCache of its own, so a start reads only what it
// launches, and processes that make different pipelines don't overwrite each other's.
//
// A baked binary is a list of records: a pipeline's key, the size of its data in 8 bytes, the data.

#ifndef CLC_RUNTIME_VULKAN_STORE_H
#define CLC_RUNTIME_VULKAN_STORE_H

#include "Device.h"
#include "runtime/store/BinaryCache.h"

/// The platform that the container names for such a binary.
#define CLC_VULKAN_PLATFORM "Vulkan"

typedef struct Store {
  Digest module; ///< Of its bytes and of the driver.
  BinaryCache cache;
  Bytes baked;

  // The program's mutex guards these, and `baked` while baking.
  clc_vk_pipeline_counts counts;
  char *log;
} Store;

typedef struct DriverText {
  char text[80];
} DriverText;

#ifdef __cplusplus
extern "C" {
#endif

/// All that decides whether a driver takes the data of a VkPipelineCache.
DriverText clc_vk_identify_driver(const Gpu *gpu);

void clc_vk_open_store(clc_vk_program *program);
/// Takes the binaries that were baked for this driver from a build of the container.
void clc_vk_load_baked(clc_vk_program *program, const clc_pack *pack, uint32_t module,
                       uint32_t build);
void clc_vk_close_store(Store *store);

/// vkCreateComputePipelines. Trouble with stored code only costs a compile.
VkResult clc_vk_create_pipeline(clc_vk_program *program, const VkComputePipelineCreateInfo *info,
                                VkPipeline *pipeline);

#ifdef __cplusplus
}
#endif

#endif
