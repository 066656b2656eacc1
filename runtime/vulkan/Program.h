// A module on a device.

#ifndef CLC_RUNTIME_VULKAN_PROGRAM_H
#define CLC_RUNTIME_VULKAN_PROGRAM_H

#include "Store.h"
#include "runtime/format/Builds.h"

typedef struct Pipeline Pipeline;

struct clc_vk_kernel {
  clc_vk_program *program;
  const Kernel *facts;
  /// Made when the kernel is first asked for. Without descriptors it has no `setLayout`.
  VkDescriptorSetLayout setLayout;
  VkPipelineLayout layout;
  Pipeline *pipelines;
};

struct clc_vk_program {
  const clc_vk_device *device;
  Module module;
  const clc_pack *pack; ///< Null for a bare module.
  Candidate build;
  Store store;
  VkShaderModule shader;
  Buffer constantData, variables;
  uint64_t *values; ///< Of the module's constants, for the next launch.
  uint64_t valuesVersion;

  // The literal samplers, if there are any.
  VkDescriptorSetLayout samplerLayout;
  VkDescriptorPool samplerPool;
  VkDescriptorSet samplerSet;

  Mutex *mutex;           ///< For the kernels' layouts and pipelines, and for the store.
  clc_vk_kernel *kernels; ///< In the order of the module's.
};

#endif
