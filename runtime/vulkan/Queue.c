// A context's launches and transfers, which take effect in their order.

#include "Context.h"

#include <stdlib.h>

struct clc_vk_buffer {
  clc_vk_context *context;
  Buffer own;
};

/// Lets the later commands and the host see what the earlier ones wrote.
static void recordBarrier(const clc_vk_context *context) {
  VkPipelineStageFlags stages =
      VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
  VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                             VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  context->device->calls.vkCmdPipelineBarrier(context->commands, stages,
                                              stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier,
                                              0, NULL, 0, NULL);
}

static clc_status checkHealth(const clc_vk_context *context, clc_error *error) {
  return context->hasFailed ? CLC_FAIL(CLC_VULKAN_ERROR, error, "%s", context->failure.message)
                            : CLC_OK;
}

static clc_status begin(clc_vk_context *context, clc_error *error) {
  if (context->isRecording || context->hasFailed)
    return checkHealth(context, error);
  VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                   VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  VkResult result = context->calls.vkBeginCommandBuffer(context->commands, &info);
  context->isRecording = result == VK_SUCCESS;
  return clc_vk_check(result, "vkBeginCommandBuffer", error);
}

clc_status clc_vk_context_launch(clc_vk_context *context, const clc_vk_kernel *kernel,
                                 const clc_vk_range *range, const clc_vk_argument *arguments,
                                 uint32_t count, clc_error *error) {
  clc_status status = begin(context, error);
  if (status == CLC_OK)
    status =
        clc_vk_launch(context->batch, context->commands, kernel, range, arguments, count, error);
  if (status == CLC_OK)
    recordBarrier(context);
  return status;
}

clc_status clc_vk_context_finish(clc_vk_context *context, clc_error *error) {
  if (!context->isRecording)
    return checkHealth(context, error);
  context->isRecording = false;
  const ContextCalls *calls = &context->calls;
  VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                       .pCommandBuffers = &context->commands};
  clc_error *failure = &context->failure;
  context->hasFailed =
      clc_vk_check(calls->vkEndCommandBuffer(context->commands), "vkEndCommandBuffer", failure) ||
      clc_vk_check(calls->vkQueueSubmit(context->queue, 1, &info, VK_NULL_HANDLE), "vkQueueSubmit",
                   failure) ||
      clc_vk_check(calls->vkQueueWaitIdle(context->queue), "vkQueueWaitIdle", failure);
  clc_status status = checkHealth(context, error);
  if (status == CLC_OK)
    status = clc_vk_batch_print(context->batch, NULL, NULL, error);
  calls->vkResetCommandPool(context->handle, context->pool, 0);
  clc_vk_batch_reset(context->batch);
  return status;
}

//===-- Buffers ---------------------------------------------------------------------------===//

clc_status clc_vk_buffer_create(clc_vk_context *context, size_t size, clc_vk_buffer **buffer,
                                clc_error *error) {
  clc_vk_buffer *made = malloc(sizeof *made);
  clc_status status =
      made ? clc_vk_create_buffer(context->device, size, ForKernels, &made->own, error)
           : CLC_VK_NO_MEMORY(error);
  if (status == CLC_OK)
    made->context = context;
  else
    free(made);
  *buffer = status == CLC_OK ? made : NULL;
  return status;
}

void clc_vk_buffer_release(clc_vk_buffer *buffer) {
  if (buffer)
    clc_vk_destroy_buffer(buffer->context->device, &buffer->own);
  free(buffer);
}

VkDeviceAddress clc_vk_buffer_address(const clc_vk_buffer *buffer) { return buffer->own.address; }

/// One of `source` and `target` is null.
static clc_status transfer(clc_vk_buffer *buffer, size_t offset, size_t size, const void *source,
                           void *target, clc_error *error) {
  clc_vk_context *context = buffer->context;
  const Buffer *own = &buffer->own;
  if (offset > own->size || size > own->size - offset)
    return CLC_FAIL(CLC_OUT_OF_RANGE, error, "%zu bytes at %zu are not within a buffer of %zu",
                    size, offset, own->size);
  if (size == 0)
    return clc_vk_context_finish(context, error);
  Buffer staging;
  clc_status status = clc_vk_create_buffer(context->device, size, ForStaging, &staging, error);
  if (status == CLC_OK)
    status = begin(context, error);
  if (status == CLC_OK) {
    const Buffer *from = source ? &staging : own, *to = source ? own : &staging;
    VkBufferCopy copy = {from->start + (source ? 0 : offset), to->start + (source ? offset : 0),
                         size};
    if (source)
      memcpy(staging.bytes, source, size);
    context->calls.vkCmdCopyBuffer(context->commands, from->block.buffer, to->block.buffer, 1,
                                   &copy);
    recordBarrier(context);
    status = clc_vk_context_finish(context, error);
    // Only the output of printf can be too large.
    if (target && (status == CLC_OK || status == CLC_TOO_LARGE))
      memcpy(target, staging.bytes, size);
  }
  clc_vk_destroy_buffer(context->device, &staging);
  return status;
}

clc_status clc_vk_buffer_write(clc_vk_buffer *buffer, size_t offset, size_t size, const void *bytes,
                               clc_error *error) {
  return transfer(buffer, offset, size, bytes, NULL, error);
}

clc_status clc_vk_buffer_read(clc_vk_buffer *buffer, size_t offset, size_t size, void *bytes,
                              clc_error *error) {
  return transfer(buffer, offset, size, NULL, bytes, error);
}
