// The application's device, and the buffers and samplers that the runtime makes on it.

#ifndef CLC_RUNTIME_VULKAN_DEVICE_H
#define CLC_RUNTIME_VULKAN_DEVICE_H

#include "Gpu.h"
#include "runtime/base/System.h"

enum { SamplerCount = 0x40 };

struct clc_vk_device {
  Gpu gpu;
  VkDevice handle;
  DeviceCalls calls;
  VkPhysicalDeviceMemoryProperties memory;
  clc_vk_allocator allocator;
  /// It launches nothing, so it needs no memory, which a driver for an absent GPU lacks. Code goes
  /// to Store::baked.
  bool isBaking;
  Mutex *mutex;        ///< For the samplers.
  VkSampler *samplers; ///< By their bits, once they are used.
};

typedef struct Buffer {
  clc_vk_block block;
  /// Where its contents start, which is aligned for any type of OpenCL C. In a uniform buffer, at
  /// 0.
  VkDeviceSize start;
  unsigned char *bytes; ///< Null if it is for kernels.
  VkDeviceAddress address;
  size_t size;
} Buffer;

/// The last two are a context's.
typedef enum BufferUse { ForData, ForArguments, ForPrinting, ForStaging, ForKernels } BufferUse;

#ifdef __cplusplus
extern "C" {
#endif

/// On failure the buffer is empty.
clc_status clc_vk_create_buffer(const clc_vk_device *device, size_t size, BufferUse use,
                                Buffer *buffer, clc_error *error);
/// Takes an empty one too.
void clc_vk_destroy_buffer(const clc_vk_device *device, const Buffer *buffer);

bool clc_vk_are_sampler_bits(uint32_t bits);
/// It belongs to the device.
clc_status clc_vk_get_sampler(const clc_vk_device *device, uint32_t bits, VkSampler *sampler,
                              clc_error *error);

#ifdef __cplusplus
}
#endif

#endif
