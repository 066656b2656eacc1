#include "Batch.h"

#include "Printf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SetsOfPool = 128, DescriptorsOfPool = 2 * MaxParameters, ChunkSize = 1 << 16 };

struct Pool {
  Pool *next;
  VkDescriptorPool handle;
  uint32_t sets, descriptors; ///< In use. Each descriptor is counted against every type.
};

struct Chunk {
  Chunk *next;
  Buffer buffer;
  size_t used;
};

struct Output {
  Output *next;
  Buffer buffer;
  const clc_vk_program *program; ///< Null while it is free.
};

clc_status clc_vk_batch_create(const clc_vk_device *device, clc_vk_batch **batch) {
  *batch = calloc(1, sizeof **batch);
  if (!*batch)
    return CLC_OUT_OF_MEMORY;
  (*batch)->device = device;
  return CLC_OK;
}

void clc_vk_batch_release(clc_vk_batch *batch) {
  if (!batch)
    return;
  const clc_vk_device *device = batch->device;
  for (Pool *pool = batch->pools, *next; pool; pool = next) {
    next = pool->next;
    device->calls.vkDestroyDescriptorPool(device->handle, pool->handle, NULL);
    free(pool);
  }
  for (Chunk *chunk = batch->chunks, *next; chunk; chunk = next) {
    next = chunk->next;
    clc_vk_destroy_buffer(device, &chunk->buffer);
    free(chunk);
  }
  for (Output *output = batch->outputs, *next; output; output = next) {
    next = output->next;
    clc_vk_destroy_buffer(device, &output->buffer);
    free(output);
  }
  free(batch);
}

void clc_vk_batch_reset(clc_vk_batch *batch) {
  for (Pool *pool = batch->pools; pool; pool = pool->next) {
    if (pool->sets)
      batch->device->calls.vkResetDescriptorPool(batch->device->handle, pool->handle, 0);
    pool->sets = pool->descriptors = 0;
  }
  for (Chunk *chunk = batch->chunks; chunk; chunk = chunk->next)
    chunk->used = 0;
  for (Output *output = batch->outputs; output; output = output->next)
    output->program = NULL;
  batch->plan.kernel = NULL;
  batch->pool = batch->pools;
  batch->chunk = batch->chunks;
}

static clc_status addPool(const clc_vk_device *device, Pool **link, clc_error *error) {
  static const VkDescriptorPoolSize sizes[] = {
      {VK_DESCRIPTOR_TYPE_SAMPLER, DescriptorsOfPool},
      {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, DescriptorsOfPool},
      {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, DescriptorsOfPool},
      {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, DescriptorsOfPool},
      {VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, DescriptorsOfPool},
      {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, SetsOfPool}};
  VkDescriptorPoolCreateInfo info = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = SetsOfPool,
      .poolSizeCount = sizeof sizes / sizeof *sizes, .pPoolSizes = sizes};
  Pool *pool = calloc(1, sizeof *pool);
  clc_status status =
      pool ? CLC_VK_CALL(device, error, vkCreateDescriptorPool, &info, NULL, &pool->handle)
           : CLC_VK_NO_MEMORY(error);
  if (status == CLC_OK)
    *link = pool;
  else
    free(pool);
  return status;
}

clc_status clc_vk_batch_set(clc_vk_batch *batch, const clc_vk_kernel *kernel, VkDescriptorSet *set,
                            clc_error *error) {
  uint32_t count = kernel->facts->descriptorCount;
  Pool **link = batch->pool ? &batch->pool : &batch->pools;
  while (*link && ((*link)->sets == SetsOfPool || (*link)->descriptors + count > DescriptorsOfPool))
    link = &(*link)->next;
  clc_status status = *link ? CLC_OK : addPool(batch->device, link, error);
  if (status != CLC_OK)
    return status;
  Pool *pool = batch->pool = *link;
  ++pool->sets;
  pool->descriptors += count;
  VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                      pool->handle, 1, &kernel->setLayout};
  return CLC_VK_CALL(batch->device, error, vkAllocateDescriptorSets, &info, set);
}

clc_status clc_vk_batch_space(clc_vk_batch *batch, uint32_t size, VkDescriptorBufferInfo *place,
                              unsigned char **bytes, clc_error *error) {
  Chunk **link = batch->chunk ? &batch->chunk : &batch->chunks;
  while (*link && (*link)->used + size > (*link)->buffer.size)
    link = &(*link)->next;
  if (!*link) {
    Chunk *added = calloc(1, sizeof *added);
    clc_status status =
        added ? clc_vk_create_buffer(batch->device, size > ChunkSize ? size : ChunkSize,
                                     ForArguments, &added->buffer, error)
              : CLC_VK_NO_MEMORY(error);
    if (status != CLC_OK) {
      free(added);
      return status;
    }
    *link = added;
  }
  Chunk *chunk = batch->chunk = *link;
  *place = (VkDescriptorBufferInfo){chunk->buffer.block.buffer, chunk->used, size};
  *bytes = chunk->buffer.bytes + chunk->used;
  chunk->used +=
      (size_t)roundUp(size, batch->device->gpu.properties.limits.minUniformBufferOffsetAlignment);
  return CLC_OK;
}

static void emptyOutput(const Output *output) { memset(output->buffer.bytes, 0, sizeof(uint32_t)); }

clc_status clc_vk_batch_output(clc_vk_batch *batch, const clc_vk_program *program,
                               VkDeviceAddress *address, clc_error *error) {
  // The outputs in use come first, in the order in which their programs were first launched.
  Output **link = &batch->outputs;
  while (*link && (*link)->program && (*link)->program != program)
    link = &(*link)->next;
  if (!*link)
    *link = calloc(1, sizeof **link);
  Output *output = *link;
  if (!output)
    return CLC_VK_NO_MEMORY(error);
  if (output->buffer.size < program->module.printSize) {
    clc_vk_destroy_buffer(batch->device, &output->buffer);
    clc_status status = clc_vk_create_buffer(batch->device, program->module.printSize, ForPrinting,
                                             &output->buffer, error);
    if (status != CLC_OK)
      return status;
  }
  if (!output->program)
    emptyOutput(output);
  output->program = program;
  *address = output->buffer.address;
  return CLC_OK;
}

static void printToFile(const char *text, size_t size, void *file) { fwrite(text, 1, size, file); }

clc_status clc_vk_batch_print(clc_vk_batch *batch, clc_vk_printer *printer, void *userData,
                              clc_error *error) {
  clc_status status = CLC_OK;
  for (Output *output = batch->outputs; output && output->program; output = output->next) {
    clc_status own =
        clc_vk_print_records(&output->program->module, output->buffer.bytes,
                             printer ? printer : printToFile, printer ? userData : stdout, error);
    status = own == CLC_OK ? status : own;
    emptyOutput(output);
    if (!printer)
      fflush(stdout);
  }
  return status;
}
