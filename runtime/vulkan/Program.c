#include "Container.h"
#include "Pipelines.h"

#include <stdlib.h>
#include <string.h>

static clc_status upload(const clc_vk_device *device, Data data, Buffer *buffer, clc_error *error) {
  if (!data.bytes)
    return CLC_OK;
  clc_status status = clc_vk_create_buffer(device, data.size, ForData, buffer, error);
  if (status == CLC_OK)
    memcpy(buffer->bytes, data.bytes, data.size);
  return status;
}

static clc_status createData(clc_vk_program *program, clc_error *error) {
  const Module *module = &program->module;
  clc_status status = upload(program->device, module->constantData, &program->constantData, error);
  if (status == CLC_OK)
    status = upload(program->device, module->variables, &program->variables, error);
  for (uint32_t i = 0; status == CLC_OK && i < module->relocationCount; ++i) {
    VkDeviceAddress address = program->variables.address + module->relocations[i].target;
    memcpy(program->variables.bytes + module->relocations[i].place, &address, sizeof address);
  }
  return status;
}

static clc_status createSamplerLayout(clc_vk_program *program, clc_error *error) {
  const Module *module = &program->module;
  uint32_t count = module->samplerCount;
  VkDescriptorSetLayoutBinding *bindings = calloc(count, sizeof *bindings);
  VkSampler *samplers = (VkSampler *)calloc(count, sizeof(VkSampler));
  clc_status status = bindings && samplers ? CLC_OK : CLC_VK_NO_MEMORY(error);
  for (uint32_t i = 0; status == CLC_OK && i < count; ++i) {
    status = clc_vk_get_sampler(program->device, module->samplers[i].bits, &samplers[i], error);
    bindings[i] =
        (VkDescriptorSetLayoutBinding){module->samplers[i].binding, VK_DESCRIPTOR_TYPE_SAMPLER, 1,
                                       VK_SHADER_STAGE_COMPUTE_BIT, &samplers[i]};
  }
  if (status == CLC_OK)
    status =
        clc_vk_create_set_layout(program->device, bindings, count, &program->samplerLayout, error);
  free((void *)samplers);
  free(bindings);
  return status;
}

static clc_status createSamplerSet(clc_vk_program *program, clc_error *error) {
  VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_SAMPLER, program->module.samplerCount};
  VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                     .poolSizeCount = 1, .pPoolSizes = &size};
  VkDescriptorPool pool;
  clc_status status = createSamplerLayout(program, error);
  if (status == CLC_OK)
    status = CLC_VK_CALL(program->device, error, vkCreateDescriptorPool, &info, NULL, &pool);
  if (status != CLC_OK)
    return status;
  program->samplerPool = pool;
  VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, pool, 1,
                                     &program->samplerLayout};
  return CLC_VK_CALL(program->device, error, vkAllocateDescriptorSets, &set, &program->samplerSet);
}

/// A kernel tests whether Fma rounds once, unless it is told. Vulkan has no way to ask.
static uint64_t firstValue(const Constant *constant, const Gpu *gpu) {
  enum { Nvidia = 0x10de };
  bool asksOfFusing = constant->name && strcmp(constant->name, "clc.vulkan.fuses") == 0;
  return asksOfFusing ? gpu->properties.vendorID == Nvidia : constant->value;
}

/// Does all that follows the reading of the module.
static clc_status setUp(clc_vk_program *program, clc_error *error) {
  const Module *module = &program->module;
  program->mutex = clc_mutex_create();
  program->kernels = calloc(module->kernelCount + 1, sizeof *program->kernels);
  program->values = calloc(module->constantCount + 1, sizeof *program->values);
  if (!program->mutex || !program->kernels || !program->values)
    return CLC_VK_NO_MEMORY(error);
  for (uint32_t i = 0; i < module->kernelCount; ++i)
    program->kernels[i] = (clc_vk_kernel){program, &module->kernels[i]};
  for (uint32_t i = 0; i < module->constantCount; ++i)
    program->values[i] = firstValue(&module->constants[i], &program->device->gpu);

  clc_vk_open_store(program);
  if (program->pack)
    clc_vk_load_baked(program, program->pack, program->build.module, program->build.number);

  VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                   .codeSize = module->wordCount * 4, .pCode = module->words};
  VkShaderModule shader;
  clc_status status =
      CLC_VK_CALL(program->device, error, vkCreateShaderModule, &info, NULL, &shader);
  if (status != CLC_OK)
    return status;
  program->shader = shader;
  status = program->device->isBaking ? CLC_OK : createData(program, error);
  return status == CLC_OK && module->samplerCount ? createSamplerSet(program, error) : status;
}

/// `status` is that of reading the module.
static clc_status handOver(clc_status status, clc_vk_program *made, clc_vk_program **program,
                           clc_error *error) {
  if (status == CLC_OK)
    status = setUp(made, error);
  if (status != CLC_OK)
    clc_vk_program_release(made);
  *program = status == CLC_OK ? made : NULL;
  return status;
}

static clc_vk_program *allocate(const clc_vk_device *device, const clc_pack *pack) {
  clc_vk_program *program = malloc(sizeof *program);
  if (program)
    *program = (clc_vk_program){.device = device, .pack = pack};
  return program;
}

clc_status clc_vk_program_create(const clc_vk_device *device, const clc_pack *pack, uint32_t module,
                                 clc_vk_program **program, clc_error *error) {
  clc_vk_program *made = allocate(device, pack);
  clc_status status =
      made ? clc_vk_choose_build(&device->gpu, pack, module, &made->build, &made->module, error)
           : CLC_VK_NO_MEMORY(error);
  return handOver(status, made, program, error);
}

clc_status clc_vk_program_create_from_module(const clc_vk_device *device, const void *spirv,
                                             size_t size, clc_vk_program **program,
                                             clc_error *error) {
  clc_vk_program *made = allocate(device, NULL);
  clc_status status =
      made ? clc_vk_read_module(spirv, size, &made->module, error) : CLC_VK_NO_MEMORY(error);
  if (status == CLC_OK)
    status = clc_vk_check_module(&device->gpu, &made->module, error);
  return handOver(status, made, program, error);
}

const char *clc_vk_program_built_for(const clc_vk_program *program) {
  return program->build.device;
}

void clc_vk_program_release(clc_vk_program *program) {
  if (!program)
    return;
  const clc_vk_device *device = program->device;
  for (clc_vk_kernel *kernel = program->kernels; kernel && kernel->program; ++kernel)
    clc_vk_destroy_pipelines(kernel);
  device->calls.vkDestroyDescriptorPool(device->handle, program->samplerPool, NULL);
  device->calls.vkDestroyDescriptorSetLayout(device->handle, program->samplerLayout, NULL);
  device->calls.vkDestroyShaderModule(device->handle, program->shader, NULL);
  clc_vk_destroy_buffer(device, &program->constantData);
  clc_vk_destroy_buffer(device, &program->variables);
  clc_vk_close_store(&program->store);
  clc_vk_free_module(&program->module);
  clc_mutex_destroy(program->mutex);
  free(program->kernels);
  free(program->values);
  free(program);
}

//===-- Constants -------------------------------------------------------------------------===//

clc_status clc_vk_program_set_constant_by_id(clc_vk_program *program, uint32_t id, size_t size,
                                             const void *value) {
  // A container's tables know the real size, and the constants that this build doesn't use.
  clc_constant listed;
  bool isListed = program->pack && clc_pack_find_constant_by_id(
                                       program->pack, program->build.module, id, &listed) == CLC_OK;
  if (isListed && size != listed.size)
    return CLC_INVALID_ARGUMENT;
  for (uint32_t i = 0; i < program->module.constantCount; ++i) {
    const Constant *constant = &program->module.constants[i];
    if (constant->id != id)
      continue;
    // A bool has 32 bits here, and so has any small number for a device that lacks those.
    if (size != constant->size && !(constant->size == 4 && (size == 1 || size == 2)))
      return CLC_INVALID_ARGUMENT;
    ++program->valuesVersion;
    program->values[i] = 0;
    memcpy(&program->values[i], value, size);
    return CLC_OK;
  }
  return isListed ? CLC_OK : CLC_NOT_FOUND;
}

clc_status clc_vk_program_set_constant(clc_vk_program *program, const char *name, size_t size,
                                       const void *value) {
  clc_constant listed;
  if (program->pack &&
      clc_pack_find_constant(program->pack, program->build.module, name, &listed) == CLC_OK)
    return clc_vk_program_set_constant_by_id(program, listed.id, size, value);
  const Constant *found = NULL;
  for (uint32_t i = 0; i < program->module.constantCount; ++i) {
    const Constant *constant = &program->module.constants[i];
    if (!constant->name || strcmp(constant->name, name) != 0)
      continue;
    if (found)
      return CLC_AMBIGUOUS;
    found = constant;
  }
  return found ? clc_vk_program_set_constant_by_id(program, found->id, size, value) : CLC_NOT_FOUND;
}

//===-- Kernels ---------------------------------------------------------------------------===//

clc_status clc_vk_program_kernel(const clc_vk_program *program, const char *name,
                                 const clc_vk_kernel **kernel, clc_error *error) {
  const Kernel *facts = clc_vk_find_kernel(&program->module, name, strlen(name));
  if (!facts)
    return CLC_FAIL(CLC_NOT_FOUND, error, "the program has no kernel '%s'", name);
  clc_vk_kernel *found = &program->kernels[facts - program->module.kernels];
  clc_mutex_lock(program->mutex);
  clc_status status = found->layout ? CLC_OK : clc_vk_create_layout(found, error);
  clc_mutex_unlock(program->mutex);
  if (status == CLC_OK)
    *kernel = found;
  return status;
}

const char *clc_vk_program_kernel_name(const clc_vk_program *program, uint32_t index) {
  return index < program->module.kernelCount ? program->module.kernels[index].name : NULL;
}

uint32_t clc_vk_kernel_parameter_count(const clc_vk_kernel *kernel) {
  return kernel->facts->parameterCount;
}

clc_status clc_vk_kernel_parameter(const clc_vk_kernel *kernel, uint32_t index,
                                   clc_vk_parameter *parameter) {
  if (index >= kernel->facts->parameterCount)
    return CLC_OUT_OF_RANGE;
  *parameter = kernel->facts->parameters[index].described;
  return CLC_OK;
}

const uint32_t *clc_vk_kernel_required_size(const clc_vk_kernel *kernel) {
  return kernel->facts->requiredSize;
}
