#include "Arguments.h"

#include "Formats.h"

#include <stdio.h>
#include <string.h>

static clc_status refuse(const Kernel *kernel, uint32_t index, const char *fault,
                         clc_error *error) {
  const char *name = kernel->parameters[index].described.name;
  return CLC_FAIL(CLC_INVALID_ARGUMENT, error, "argument %u (%s) of kernel '%s' %s", index,
                  name ? name : "unnamed", kernel->name, fault);
}

clc_status clc_vk_check_argument_count(const Kernel *kernel, uint32_t count, clc_error *error) {
  return count == kernel->parameterCount
             ? CLC_OK
             : CLC_FAIL(CLC_INVALID_ARGUMENT, error, "kernel '%s' takes %u arguments, not %u",
                        kernel->name, kernel->parameterCount, count);
}

clc_status clc_vk_size_local_memory(const clc_vk_kernel *kernel, const clc_vk_argument *arguments,
                                    LaunchConstants *constants, clc_error *error) {
  const Kernel *facts = kernel->facts;
  uint32_t *next = constants->words + ShapeCount;
  uint64_t total = facts->localSize;
  for (uint32_t i = 0; facts->localCount && i < facts->parameterCount; ++i) {
    const Parameter *parameter = &facts->parameters[i];
    if (parameter->described.kind != CLC_VK_LOCAL)
      continue;
    if (arguments[i].value || arguments[i].size - 1 >= UINT32_MAX)
      return refuse(facts, i, "is local memory, which takes a size and no value", error);
    uint64_t size = roundUp(arguments[i].size, parameter->elementSize);
    *next++ = (uint32_t)(size / parameter->elementSize);
    total += size;
  }
  const Gpu *gpu = &kernel->program->device->gpu;
  const Demand demands[] = {
      {"bytes of local memory", total, gpu->properties.limits.maxComputeSharedMemorySize}, {NULL}};
  return clc_vk_check_demands(gpu, facts, demands, error);
}

static void pushDetail(const Parameter *parameter, Detail detail, uint32_t value,
                       unsigned char *push) {
  if (parameter->details[detail] != CLC_ABSENT)
    memcpy(push + parameter->details[detail], &value, sizeof value);
}

/// Gives what is wrong with the image, or null.
static const char *describeImage(const Parameter *parameter, const clc_vk_image *image,
                                 unsigned char *push) {
  clc_vk_kind kind = parameter->described.kind;
  if (kind >= CLC_VK_UNIFORM_TEXEL_BUFFER) {
    if (!image->buffer_view)
      return "has no buffer view";
  } else if (!image->view) {
    return "has no image view";
  } else if (kind == CLC_VK_STORAGE_IMAGE && image->layout != VK_IMAGE_LAYOUT_GENERAL) {
    return "is written, so its layout must be VK_IMAGE_LAYOUT_GENERAL";
  } else if (image->layout == VK_IMAGE_LAYOUT_UNDEFINED) {
    return "has no layout";
  }
  if (parameter->details[ChannelOrder] == CLC_ABSENT &&
      parameter->details[ChannelType] == CLC_ABSENT)
    return NULL;
  const ImageFormat *row = clcVkFormats;
  while (row->format && row->format != image->format)
    ++row;
  pushDetail(parameter, ChannelOrder, row->order, push);
  pushDetail(parameter, ChannelType, row->type, push);
  return row->format ? NULL : "is asked for its channels, but OpenCL has no name for its format";
}

static clc_status placeDescriptor(const clc_vk_kernel *kernel, uint32_t index, const void *value,
                                  unsigned char *push, VkDescriptorSet set, clc_error *error) {
  const clc_vk_device *device = kernel->program->device;
  const Parameter *parameter = &kernel->facts->parameters[index];
  clc_vk_image image = {0};
  VkSampler sampler = VK_NULL_HANDLE;
  if (parameter->described.kind == CLC_VK_SAMPLER) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    if (!clc_vk_are_sampler_bits(bits))
      return refuse(kernel->facts, index, "is no set of clc_vk_sampler_bits", error);
    if (!(bits & CLC_VK_FILTER_LINEAR))
      bits |= CLC_VK_FILTER_NEAREST;
    pushDetail(parameter, SamplerBits, bits, push);
    // Vulkan's other samplers work on few shapes, so a kernel that knows the bits scales by itself.
    if (parameter->details[SamplerBits] != CLC_ABSENT)
      bits |= CLC_VK_NORMALIZED_COORDS;
    clc_status status = clc_vk_get_sampler(device, bits, &sampler, error);
    if (status != CLC_OK)
      return status;
  } else {
    memcpy(&image, value, sizeof image);
    const char *fault = describeImage(parameter, &image, push);
    if (fault)
      return refuse(kernel->facts, index, fault, error);
  }
  VkDescriptorImageInfo info = {sampler, image.view, image.layout};
  VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                .dstSet = set,
                                .dstBinding = parameter->binding,
                                .descriptorCount = 1,
                                .descriptorType = clc_vk_descriptor_type(parameter->described.kind),
                                .pImageInfo = &info,
                                .pTexelBufferView = &image.buffer_view};
  device->calls.vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
  return CLC_OK;
}

static clc_status placeUniformBuffer(clc_vk_batch *batch, const Kernel *kernel, VkDescriptorSet set,
                                     unsigned char **bytes, clc_error *error) {
  VkDescriptorBufferInfo info;
  clc_status status = clc_vk_batch_space(batch, kernel->uniformSize, &info, bytes, error);
  if (status != CLC_OK)
    return status;
  memset(*bytes, 0, kernel->uniformSize);
  VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                .dstSet = set,
                                .dstBinding = kernel->uniformBinding,
                                .descriptorCount = 1,
                                .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                .pBufferInfo = &info};
  batch->device->calls.vkUpdateDescriptorSets(batch->device->handle, 1, &write, 0, NULL);
  return CLC_OK;
}

static clc_status refuseSize(const Kernel *kernel, uint32_t index, size_t size, clc_error *error) {
  char fault[80];
  snprintf(fault, sizeof fault, "has %llu bytes, but must have %u", (unsigned long long)size,
           kernel->parameters[index].described.size);
  return refuse(kernel, index, fault, error);
}

/// A copy of a known size needs no call.
static void copyValue(void *target, const void *value, uint32_t size) {
  if (size == 8)
    memcpy(target, value, 8);
  else if (size == 4)
    memcpy(target, value, 4);
  else
    memcpy(target, value, size);
}

clc_status clc_vk_place_arguments(clc_vk_batch *batch, const clc_vk_kernel *kernel,
                                  const clc_vk_argument *arguments, unsigned char *push,
                                  VkDescriptorSet *set, clc_error *error) {
  const Kernel *facts = kernel->facts;
  unsigned char *uniform = NULL;
  clc_status status = facts->descriptorCount ? clc_vk_batch_set(batch, kernel, set, error) : CLC_OK;
  if (status == CLC_OK && facts->uniformSize)
    status = placeUniformBuffer(batch, facts, *set, &uniform, error);
  for (uint32_t i = 0; status == CLC_OK && i < facts->parameterCount; ++i) {
    const Parameter *parameter = &facts->parameters[i];
    uint32_t size = parameter->described.size;
    if (size == 0)
      continue;
    if (arguments[i].size != size)
      return refuseSize(facts, i, arguments[i].size, error);
    if (!arguments[i].value)
      return refuse(facts, i, "has no value", error);
    if (hasDescriptor(parameter->described.kind))
      status = placeDescriptor(kernel, i, arguments[i].value, push, *set, error);
    else
      copyValue((parameter->isInUniform ? uniform : push) + parameter->offset, arguments[i].value,
                size);
  }
  return status;
}
