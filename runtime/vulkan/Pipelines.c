#include "Pipelines.h"

#include <stdlib.h>
#include <string.h>

struct Pipeline {
  Pipeline *next;
  VkPipeline handle;
  /// What the driver was given: the program's values, and then the launch's words.
  unsigned char data[];
};

//===-- Layouts ---------------------------------------------------------------------------===//

VkDescriptorType clc_vk_descriptor_type(clc_vk_kind kind) {
  static const VkDescriptorType types[] = {
      [CLC_VK_SAMPLER] = VK_DESCRIPTOR_TYPE_SAMPLER,
      [CLC_VK_SAMPLED_IMAGE] = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
      [CLC_VK_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
      [CLC_VK_UNIFORM_TEXEL_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
      [CLC_VK_STORAGE_TEXEL_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER};
  return types[kind];
}

clc_status clc_vk_create_set_layout(const clc_vk_device *device,
                                    const VkDescriptorSetLayoutBinding *bindings, uint32_t count,
                                    VkDescriptorSetLayout *layout, clc_error *error) {
  VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                          .bindingCount = count, .pBindings = bindings};
  clc_status status = CLC_VK_CALL(device, error, vkCreateDescriptorSetLayout, &info, NULL, layout);
  if (status != CLC_OK)
    *layout = VK_NULL_HANDLE;
  return status;
}

static clc_status checkLimits(const clc_vk_kernel *kernel, clc_error *error) {
  const Kernel *facts = kernel->facts;
  const VkPhysicalDeviceProperties *gpu = &kernel->program->device->gpu.properties;
  uint32_t counts[CLC_VK_STORAGE_TEXEL_BUFFER + 1] = {0};
  for (uint32_t i = 0; i < facts->parameterCount; ++i)
    ++counts[facts->parameters[i].described.kind];
  const Demand demands[] = {
      {"bytes of push constants", facts->pushSize, gpu->limits.maxPushConstantsSize},
      {"bytes of arguments", facts->uniformSize, gpu->limits.maxUniformBufferRange},
      {"samplers", counts[CLC_VK_SAMPLER] + kernel->program->module.samplerCount,
       gpu->limits.maxPerStageDescriptorSamplers},
      {"images to read", counts[CLC_VK_SAMPLED_IMAGE] + counts[CLC_VK_UNIFORM_TEXEL_BUFFER],
       gpu->limits.maxPerStageDescriptorSampledImages},
      {"images to write", counts[CLC_VK_STORAGE_IMAGE] + counts[CLC_VK_STORAGE_TEXEL_BUFFER],
       gpu->limits.maxPerStageDescriptorStorageImages},
      {NULL}};
  return clc_vk_check_demands(&kernel->program->device->gpu, facts, demands, error);
}

static clc_status createArgumentLayout(clc_vk_kernel *kernel, clc_error *error) {
  const Kernel *facts = kernel->facts;
  VkDescriptorSetLayoutBinding bindings[MaxParameters + 1];
  uint32_t count = 0;
  for (uint32_t i = 0; i < facts->parameterCount; ++i) {
    const Parameter *parameter = &facts->parameters[i];
    if (hasDescriptor(parameter->described.kind))
      bindings[count++] = (VkDescriptorSetLayoutBinding){
          parameter->binding, clc_vk_descriptor_type(parameter->described.kind), 1,
          VK_SHADER_STAGE_COMPUTE_BIT};
  }
  if (facts->uniformSize)
    bindings[count++] = (VkDescriptorSetLayoutBinding){
        facts->uniformBinding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT};
  return count ? clc_vk_create_set_layout(kernel->program->device, bindings, count,
                                          &kernel->setLayout, error)
               : CLC_OK;
}

clc_status clc_vk_create_layout(clc_vk_kernel *kernel, clc_error *error) {
  const clc_vk_program *program = kernel->program;
  clc_status status = checkLimits(kernel, error);
  if (status == CLC_OK && !kernel->setLayout)
    status = createArgumentLayout(kernel, error);
  if (status != CLC_OK)
    return status;

  VkDescriptorSetLayout sets[2] = {program->samplerLayout};
  uint32_t setCount = argumentSet(&program->module);
  if (kernel->setLayout)
    sets[setCount++] = kernel->setLayout;
  // The shader's block may be longer than what it uses. Every device has 128 bytes.
  uint32_t size = (uint32_t)roundUp(kernel->facts->pushSize ? kernel->facts->pushSize : 1, 128);
  uint32_t limit = program->device->gpu.properties.limits.maxPushConstantsSize;
  VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, size < limit ? size : limit};
  VkPipelineLayoutCreateInfo info = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, setCount, sets, 1, &range};
  VkPipelineLayout layout;
  status = CLC_VK_CALL(program->device, error, vkCreatePipelineLayout, &info, NULL, &layout);
  if (status == CLC_OK)
    kernel->layout = layout;
  return status;
}

//===-- Pipelines -------------------------------------------------------------------------===//

static size_t valuesSize(const clc_vk_kernel *kernel) {
  return kernel->program->module.constantCount * sizeof(uint64_t);
}

static size_t wordsSize(const clc_vk_kernel *kernel) {
  return (ShapeCount + kernel->facts->localCount) * sizeof(uint32_t);
}

/// Gives the number of entries.
static uint32_t mapConstants(const clc_vk_kernel *kernel, VkSpecializationMapEntry *entries) {
  const Module *module = &kernel->program->module;
  uint32_t count = 0, offset = 0;
  for (uint32_t i = 0; i < module->constantCount; ++i, offset += sizeof(uint64_t))
    entries[count++] =
        (VkSpecializationMapEntry){module->constants[i].id, offset, module->constants[i].size};
  for (int i = 0; i < ShapeCount; ++i, offset += sizeof(uint32_t))
    if (module->shapeIds[i] != CLC_ABSENT)
      entries[count++] = (VkSpecializationMapEntry){module->shapeIds[i], offset, sizeof(uint32_t)};
  for (uint32_t i = 0; i < kernel->facts->parameterCount; ++i) {
    const Parameter *parameter = &kernel->facts->parameters[i];
    if (parameter->described.kind == CLC_VK_LOCAL) {
      entries[count++] = (VkSpecializationMapEntry){parameter->specId, offset, sizeof(uint32_t)};
      offset += sizeof(uint32_t);
    }
  }
  return count;
}

static clc_status compile(const clc_vk_kernel *kernel, Pipeline *pipeline, clc_error *error) {
  const clc_vk_program *program = kernel->program;
  VkSpecializationMapEntry *entries = calloc(
      program->module.constantCount + ShapeCount + kernel->facts->localCount, sizeof *entries);
  if (!entries)
    return CLC_VK_NO_MEMORY(error);
  VkSpecializationInfo constants = {mapConstants(kernel, entries), entries,
                                    valuesSize(kernel) + wordsSize(kernel), pipeline->data};
  VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                      .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                NULL, 0, VK_SHADER_STAGE_COMPUTE_BIT,
                                                program->shader, kernel->facts->name, &constants},
                                      .layout = kernel->layout};
  clc_error cause;
  clc_status status =
      clc_vk_check(clc_vk_create_pipeline(kernel->program, &info, &pipeline->handle),
                   "vkCreateComputePipelines", &cause);
  free(entries);
  return status == CLC_OK
             ? status
             : CLC_FAIL(status, error, "kernel '%s': %s", kernel->facts->name, cause.message);
}

/// If there is none, `added`, which may be null, becomes it.
static Pipeline *findOrAdd(const clc_vk_kernel *kernel, const LaunchConstants *constants,
                           Pipeline *added) {
  const clc_vk_program *program = kernel->program;
  Pipeline **list = &program->kernels[kernel - program->kernels].pipelines;
  size_t values = valuesSize(kernel), words = wordsSize(kernel);
  clc_mutex_lock(program->mutex);
  Pipeline *found = *list;
  while (found && (memcmp(found->data + values, constants->words, words) != 0 ||
                   memcmp(found->data, program->values, values) != 0))
    found = found->next;
  if (!found && added) {
    added->next = *list;
    found = *list = added;
  }
  clc_mutex_unlock(program->mutex);
  return found;
}

clc_status clc_vk_get_pipeline(const clc_vk_kernel *kernel, const LaunchConstants *constants,
                               VkPipeline *pipeline, clc_error *error) {
  const Pipeline *found = findOrAdd(kernel, constants, NULL);
  if (found) {
    *pipeline = found->handle;
    return CLC_OK;
  }
  // Compiling holds no lock, so that other threads go on recording. Two may then make the same.
  Pipeline *made = malloc(sizeof *made + valuesSize(kernel) + wordsSize(kernel));
  if (!made)
    return CLC_VK_NO_MEMORY(error);
  memcpy(made->data, kernel->program->values, valuesSize(kernel));
  memcpy(made->data + valuesSize(kernel), constants->words, wordsSize(kernel));
  clc_status status = compile(kernel, made, error);
  if (status == CLC_OK) {
    found = findOrAdd(kernel, constants, made);
    *pipeline = found->handle;
    const clc_vk_device *device = kernel->program->device;
    if (found != made)
      device->calls.vkDestroyPipeline(device->handle, made->handle, NULL);
  }
  if (found != made)
    free(made);
  return status;
}

void clc_vk_destroy_pipelines(clc_vk_kernel *kernel) {
  const clc_vk_device *device = kernel->program->device;
  while (kernel->pipelines) {
    Pipeline *pipeline = kernel->pipelines;
    kernel->pipelines = pipeline->next;
    device->calls.vkDestroyPipeline(device->handle, pipeline->handle, NULL);
    free(pipeline);
  }
  device->calls.vkDestroyPipelineLayout(device->handle, kernel->layout, NULL);
  device->calls.vkDestroyDescriptorSetLayout(device->handle, kernel->setLayout, NULL);
}
