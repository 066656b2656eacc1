#include "Device.h"

#include <stdlib.h>
#include <string.h>

clc_status clc_vk_device_create(const clc_vk_gpu *gpu, VkDevice handle,
                                const VkDeviceCreateInfo *info, const clc_vk_allocator *allocator,
                                clc_vk_device **device, clc_error *error) {
  *device = NULL;
  if (!handle || !info || (allocator && (!allocator->allocate || !allocator->release)))
    return CLC_FAIL(CLC_INVALID_ARGUMENT, error,
                    "the device, its VkDeviceCreateInfo or a function of the allocator is null");
  clc_vk_device *made = calloc(1, sizeof *made);
  if (!made)
    return CLC_VK_NO_MEMORY(error);
  made->handle = handle;
  made->mutex = clc_mutex_create();
  made->samplers = (VkSampler *)calloc(SamplerCount, sizeof(VkSampler));
  if (allocator)
    made->allocator = *allocator;
  clc_status status = made->mutex && made->samplers ? clc_vk_describe_gpu(gpu, &made->gpu, error)
                                                    : CLC_VK_NO_MEMORY(error);
  if (status == CLC_OK)
    status = clc_vk_note_enabled(&made->gpu, info, error);
  if (status == CLC_OK)
    status = clc_vk_load_device_calls(&made->gpu.calls, handle, &made->calls, error);
  if (status != CLC_OK) {
    clc_vk_device_release(made);
    return status;
  }
  made->gpu.calls.vkGetPhysicalDeviceMemoryProperties(gpu->physical_device, &made->memory);
  *device = made;
  return CLC_OK;
}

void clc_vk_device_release(clc_vk_device *device) {
  if (!device)
    return;
  for (int i = 0; device->samplers && i < SamplerCount; ++i)
    if (device->samplers[i])
      device->calls.vkDestroySampler(device->handle, device->samplers[i], NULL);
  free((void *)device->samplers);
  clc_mutex_destroy(device->mutex);
  free(device);
}

const char *clc_vk_device_name(const clc_vk_device *device) {
  return device->gpu.properties.deviceName;
}

//===-- Buffers ---------------------------------------------------------------------------===//

/// Tries the types that suit the use first. Their heap may be small, or full.
static clc_status allocateMemory(const clc_vk_device *device, VkBuffer buffer, BufferUse use,
                                 VkDeviceMemory *memory, clc_error *error) {
  VkMemoryRequirements needs;
  device->calls.vkGetBufferMemoryRequirements(device->handle, buffer, &needs);
  VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, NULL,
                                     VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkMemoryPropertyFlags required = use == ForKernels ? 0
                                                     : VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  VkMemoryPropertyFlags preferred = use == ForPrinting || use == ForStaging
                                        ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                        : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
  for (int round = 0; round < 2; ++round)
    for (uint32_t type = 0; type < device->memory.memoryTypeCount; ++type) {
      VkMemoryPropertyFlags has = device->memory.memoryTypes[type].propertyFlags;
      if (result != VK_ERROR_OUT_OF_DEVICE_MEMORY || !(needs.memoryTypeBits >> type & 1) ||
          (has & required) != required || has & VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD ||
          ((has & preferred) != 0) != (round == 0))
        continue;
      VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size,
                                   type};
      result = device->calls.vkAllocateMemory(device->handle, &info, NULL, memory);
    }
  if (result != VK_SUCCESS)
    *memory = VK_NULL_HANDLE;
  return clc_vk_check(result, "vkAllocateMemory", error);
}

static void releaseBlock(const clc_vk_device *device, const clc_vk_block *block) {
  VkDeviceMemory memory;
  memcpy((void *)&memory, &block->allocation, sizeof block->allocation);
  device->calls.vkDestroyBuffer(device->handle, block->buffer, NULL);
  device->calls.vkFreeMemory(device->handle, memory, NULL);
}

static clc_status allocateBlock(const clc_vk_device *device, const VkBufferCreateInfo *info,
                                BufferUse use, clc_vk_block *block, clc_error *error) {
  clc_status status = CLC_VK_CALL(device, error, vkCreateBuffer, info, NULL, &block->buffer);
  if (status != CLC_OK)
    return status;
  VkDeviceMemory memory = VK_NULL_HANDLE;
  status = allocateMemory(device, block->buffer, use, &memory, error);
  memcpy(&block->allocation, (void *)&memory, sizeof block->allocation);
  if (status == CLC_OK)
    status = CLC_VK_CALL(device, error, vkBindBufferMemory, block->buffer, memory, 0);
  if (status == CLC_OK && use != ForKernels)
    status = CLC_VK_CALL(device, error, vkMapMemory, memory, 0, VK_WHOLE_SIZE, 0, &block->mapped);
  if (status != CLC_OK)
    releaseBlock(device, block);
  return status;
}

clc_status clc_vk_create_buffer(const clc_vk_device *device, size_t size, BufferUse use,
                                Buffer *buffer, clc_error *error) {
  enum { Alignment = 128 };
  VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                             .size = roundUp(size, Alignment) + Alignment,
                             .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                                      (use == ForArguments ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
                                                           : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT)};
  if (use >= ForStaging)
    info.usage |= VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  *buffer = (Buffer){0};
  if (size > SIZE_MAX / 2)
    return CLC_FAIL(CLC_TOO_LARGE, error, "a buffer can't have %zu bytes", size);
  clc_vk_block block = {0};
  const clc_vk_allocator *own = &device->allocator;
  clc_status status = own->allocate ? clc_vk_check(own->allocate(own->user_data, &info, &block),
                                                   "the application's allocator", error)
                                    : allocateBlock(device, &info, use, &block, error);
  if (status != CLC_OK)
    return status;
  VkBufferDeviceAddressInfo query = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL,
                                     block.buffer};
  VkDeviceAddress base = device->calls.vkGetBufferDeviceAddress(device->handle, &query);
  VkDeviceSize start = use == ForArguments ? 0 : roundUp(base, Alignment) - base;
  *buffer = (Buffer){block, start, block.mapped ? (unsigned char *)block.mapped + start : NULL,
                     base + start, size};
  return CLC_OK;
}

void clc_vk_destroy_buffer(const clc_vk_device *device, const Buffer *buffer) {
  if (!buffer->block.buffer)
    return;
  if (device->allocator.release)
    device->allocator.release(device->allocator.user_data, &buffer->block);
  else
    releaseBlock(device, &buffer->block);
}

//===-- Samplers --------------------------------------------------------------------------===//

enum { AddressBits = 0xe, FilterBits = CLC_VK_FILTER_NEAREST | CLC_VK_FILTER_LINEAR };

bool clc_vk_are_sampler_bits(uint32_t bits) {
  return bits < SamplerCount && (bits & AddressBits) <= CLC_VK_ADDRESS_MIRRORED_REPEAT &&
         (bits & FilterBits) != FilterBits;
}

static VkSamplerAddressMode addressMode(uint32_t bits) {
  // Neither API repeats without normalised coordinates.
  switch (bits & (AddressBits | CLC_VK_NORMALIZED_COORDS)) {
  case CLC_VK_ADDRESS_CLAMP:
  case CLC_VK_ADDRESS_CLAMP | CLC_VK_NORMALIZED_COORDS:
    return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
  case CLC_VK_ADDRESS_REPEAT | CLC_VK_NORMALIZED_COORDS:
    return VK_SAMPLER_ADDRESS_MODE_REPEAT;
  case CLC_VK_ADDRESS_MIRRORED_REPEAT | CLC_VK_NORMALIZED_COORDS:
    return VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
  default:
    return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  }
}

clc_status clc_vk_get_sampler(const clc_vk_device *device, uint32_t bits, VkSampler *sampler,
                              clc_error *error) {
  if (!clc_vk_are_sampler_bits(bits))
    return CLC_FAIL(CLC_INVALID_ARGUMENT, error, "0x%x is no sampler", (unsigned)bits);
  VkFilter filter = bits & CLC_VK_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  VkSamplerAddressMode mode = addressMode(bits);
  VkSamplerCreateInfo info = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                              .magFilter = filter,
                              .minFilter = filter,
                              .addressModeU = mode,
                              .addressModeV = mode,
                              .addressModeW = mode,
                              .borderColor = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK,
                              .unnormalizedCoordinates = !(bits & CLC_VK_NORMALIZED_COORDS)};
  clc_mutex_lock(device->mutex);
  *sampler = device->samplers[bits];
  clc_status status =
      *sampler ? CLC_OK : CLC_VK_CALL(device, error, vkCreateSampler, &info, NULL, sampler);
  if (status == CLC_OK)
    device->samplers[bits] = *sampler;
  clc_mutex_unlock(device->mutex);
  return status;
}
