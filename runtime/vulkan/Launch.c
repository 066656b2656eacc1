// Records a launch. Vulkan's groups are all of one size and limited in number, so a range becomes
// up to eight regions, which differ in which dimensions have their smaller last group, and each
// region as many dispatches as it takes.

#include "Arguments.h"

#include <string.h>

static clc_status makePlan(const clc_vk_kernel *kernel, const clc_vk_range *given,
                           const clc_vk_argument *arguments, Plan *plan, clc_error *error) {
  const clc_vk_program *program = kernel->program;
  const Range *range = &plan->range;
  LaunchConstants constants;
  clc_status status = clc_vk_settle_range(
      given, kernel->facts, &program->device->gpu.properties.limits, &plan->range, error);
  if (status == CLC_OK)
    status = clc_vk_size_local_memory(kernel, arguments, &constants, error);
  if (status != CLC_OK)
    return status;
  constants.words[WorkDimensions] =
      program->module.shapeIds[WorkDimensions] == CLC_ABSENT ? 0 : given->dimensions;

  unsigned uneven = (range->rest[0] > 0) | (range->rest[1] > 0) << 1 | (range->rest[2] > 0) << 2;
  plan->regionCount = 0;
  for (unsigned last = 0; status == CLC_OK && last <= uneven; ++last) {
    Region *region = &plan->regions[plan->regionCount];
    bool isEmpty = last & ~uneven;
    for (int i = 0; i < 3; ++i) {
      bool isLast = last >> i & 1;
      region->first[i] = isLast ? range->whole[i] : 0;
      region->count[i] = isLast ? 1 : range->whole[i];
      constants.words[i] = isLast ? range->rest[i] : range->local[i];
      isEmpty |= region->count[i] == 0;
    }
    if (isEmpty)
      continue;
    status = clc_vk_get_pipeline(kernel, &constants, &region->pipeline, error);
    ++plan->regionCount;
  }
  return status;
}

static clc_status updatePlan(const clc_vk_kernel *kernel, const clc_vk_range *given,
                             const clc_vk_argument *arguments, Plan *plan, clc_error *error) {
  bool serves = plan->kernel == kernel && plan->valuesVersion == kernel->program->valuesVersion &&
                plan->given.dimensions == given->dimensions;
  for (uint32_t i = 0; serves && i < given->dimensions; ++i)
    serves = plan->given.global[i] == given->global[i] && plan->given.local[i] == given->local[i] &&
             plan->given.offset[i] == given->offset[i];
  if (serves)
    return CLC_OK;
  clc_status status = makePlan(kernel, given, arguments, plan, error);
  plan->kernel = status == CLC_OK && kernel->facts->localCount == 0 ? kernel : NULL;
  plan->given = *given;
  plan->valuesVersion = kernel->program->valuesVersion;
  return status;
}

clc_status clc_vk_prepare(const clc_vk_kernel *kernel, const clc_vk_range *range,
                          const clc_vk_argument *arguments, uint32_t count, clc_error *error) {
  clc_status status = kernel->facts->localCount
                          ? clc_vk_check_argument_count(kernel->facts, arguments ? count : 0, error)
                          : CLC_OK;
  Plan plan;
  return status == CLC_OK ? makePlan(kernel, range, arguments, &plan, error) : status;
}

typedef struct Recording {
  const clc_vk_kernel *kernel;
  const DeviceCalls *calls;
  VkCommandBuffer commands;
  const Range *range;
  unsigned char *push;
} Recording;

static void pushShared(const Recording *recording, Pushed which, const void *value, size_t size) {
  uint32_t offset = recording->kernel->program->module.pushed[which];
  if (offset != CLC_ABSENT)
    memcpy(recording->push + offset, value, size);
}

static void pushLaunch(const Recording *recording, VkDeviceAddress output) {
  const clc_vk_program *program = recording->kernel->program;
  const Range *range = recording->range;
  uint32_t groups[3];
  for (int i = 0; i < 3; ++i)
    groups[i] = range->whole[i] + (range->rest[i] > 0);
  pushShared(recording, GlobalOffset, range->offset, sizeof range->offset);
  pushShared(recording, EnqueuedLocalSize, range->local, sizeof range->local);
  pushShared(recording, GlobalSize, range->global, sizeof range->global);
  pushShared(recording, GroupCount, groups, sizeof groups);
  pushShared(recording, ConstantsAddress, &program->constantData.address, sizeof output);
  pushShared(recording, VariablesAddress, &program->variables.address, sizeof output);
  pushShared(recording, PrintAddress, &output, sizeof output);
}

/// `done` counts the groups of the region that lie before this dispatch.
static void dispatch(const Recording *recording, const Region *region, const uint64_t *done,
                     const uint32_t *most) {
  const clc_vk_kernel *kernel = recording->kernel;
  uint32_t group[3], item[3], count[3];
  for (int i = 0; i < 3; ++i) {
    uint32_t left = region->count[i] - (uint32_t)done[i];
    count[i] = left < most[i] ? left : most[i];
    group[i] = region->first[i] + (uint32_t)done[i];
    item[i] = recording->range->offset[i] + group[i] * recording->range->local[i];
  }
  pushShared(recording, RegionOffset, item, sizeof item);
  pushShared(recording, RegionGroupOffset, group, sizeof group);
  if (kernel->facts->pushSize)
    recording->calls->vkCmdPushConstants(recording->commands, kernel->layout,
                                         VK_SHADER_STAGE_COMPUTE_BIT, 0, kernel->facts->pushSize,
                                         recording->push);
  recording->calls->vkCmdDispatch(recording->commands, count[0], count[1], count[2]);
}

static void recordRegion(const Recording *recording, const Region *region) {
  const uint32_t *most =
      recording->kernel->program->device->gpu.properties.limits.maxComputeWorkGroupCount;
  recording->calls->vkCmdBindPipeline(recording->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                                      region->pipeline);
  uint64_t done[3];
  for (done[2] = 0; done[2] < region->count[2]; done[2] += most[2])
    for (done[1] = 0; done[1] < region->count[1]; done[1] += most[1])
      for (done[0] = 0; done[0] < region->count[0]; done[0] += most[0])
        dispatch(recording, region, done, most);
}

static void showOutputToHost(const Recording *recording) {
  VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_SHADER_WRITE_BIT,
                             VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT};
  recording->calls->vkCmdPipelineBarrier(recording->commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0,
                                         NULL);
}

clc_status clc_vk_launch(clc_vk_batch *batch, VkCommandBuffer commands, const clc_vk_kernel *kernel,
                         const clc_vk_range *range, const clc_vk_argument *arguments,
                         uint32_t count, clc_error *error) {
  const clc_vk_program *program = kernel->program;
  const Kernel *facts = kernel->facts;
  if (batch->device != program->device)
    return CLC_FAIL(CLC_INVALID_ARGUMENT, error, "kernel '%s' is of another device than the batch",
                    facts->name);
  Plan *plan = &batch->plan;
  unsigned char push[MaxPushSize];
  memset(push, 0, facts->pushSize);
  VkDescriptorSet sets[2] = {program->samplerSet};
  uint32_t ownSet = argumentSet(&program->module);
  VkDeviceAddress output = 0;
  clc_status status = clc_vk_check_argument_count(facts, arguments ? count : 0, error);
  if (status == CLC_OK)
    status = clc_vk_place_arguments(batch, kernel, arguments, push, &sets[ownSet], error);
  if (status == CLC_OK)
    status = updatePlan(kernel, range, arguments, plan, error);
  if (status == CLC_OK && facts->mayPrint)
    status = clc_vk_batch_output(batch, program, &output, error);
  if (status != CLC_OK)
    return status;

  Recording recording = {kernel, &program->device->calls, commands, &plan->range, push};
  uint32_t setCount = ownSet + (facts->descriptorCount > 0);
  if (setCount)
    recording.calls->vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                                             kernel->layout, 0, setCount, sets, 0, NULL);
  pushLaunch(&recording, output);
  for (unsigned i = 0; i < plan->regionCount; ++i)
    recordRegion(&recording, &plan->regions[i]);
  if (facts->mayPrint)
    showOutputToHost(&recording);
  return CLC_OK;
}
