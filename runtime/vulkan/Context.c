#include "Context.h"

#include <stdlib.h>

#define DEVICE_VARIABLE "CLC_VULKAN_DEVICE"

enum { MaxGpus = 32, MaxFamilies = 32 };

clc_status clc_vk_load(PFN_vkGetInstanceProcAddr *function, clc_error *error) {
#ifdef _WIN32
  const char *name = "vulkan-1.dll";
#else
  const char *name = "libvulkan.so.1";
#endif
  AnyFunction *found = clc_find_function(clc_load_library(name), "vkGetInstanceProcAddr");
  if (!found)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error,
                    "this machine has no Vulkan: %s is missing; install the GPU's driver", name);
  *function = (PFN_vkGetInstanceProcAddr)found;
  return CLC_OK;
}

static clc_status createInstance(clc_vk_context *context, clc_error *error) {
  clc_status status = clc_vk_load(&context->gpu.get_instance_proc_addr, error);
  if (status != CLC_OK)
    return status;
  PFN_vkGetInstanceProcAddr find = context->gpu.get_instance_proc_addr;
  VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "clc-tools",
                                   .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, NULL, 0, &application};
  VkInstance owner;
  VkResult result = ((PFN_vkCreateInstance)find(NULL, "vkCreateInstance"))(&info, NULL, &owner);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "this machine has no Vulkan driver");
  if (result != VK_SUCCESS)
    return clc_vk_check(result, "vkCreateInstance", error);
  context->gpu.instance = owner;
  context->gpu.api_version = application.apiVersion;
  ContextCalls *calls = &context->calls;
  const char *missing = NULL;
  CLC_CONTEXT_CALLS(CLC_LOAD_CALL)
  return clc_vk_check_missing(missing, error);
}

static int rankOf(VkPhysicalDeviceType type) {
  return type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU     ? 3
         : type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU ? 2
                                                          : type != VK_PHYSICAL_DEVICE_TYPE_CPU;
}

static uint32_t listGpus(const clc_vk_context *context, VkPhysicalDevice *all) {
  uint32_t count = MaxGpus;
  return context->calls.vkEnumeratePhysicalDevices(context->gpu.instance, &count, all) < VK_SUCCESS
             ? 0
             : count;
}

static clc_status chooseGpu(clc_vk_context *context, const char *name, clc_error *error) {
  VkPhysicalDevice all[MaxGpus];
  uint32_t count = listGpus(context, all);
  clc_error reason = {"this machine has no Vulkan device"};
  if (*name)
    clc_set_error(&reason, "no Vulkan device has '%s' in its name", name);
  int best = -1;
  for (uint32_t i = 0; i < count; ++i) {
    clc_vk_gpu handles = context->gpu;
    handles.physical_device = all[i];
    Gpu gpu;
    clc_error own;
    clc_status status = clc_vk_describe_gpu(&handles, &gpu, &own);
    if (!strstr(gpu.properties.deviceName, name))
      continue;
    if (status != CLC_OK) {
      reason = own;
    } else if (rankOf(gpu.properties.deviceType) > best) {
      best = rankOf(gpu.properties.deviceType);
      context->gpu = handles;
    }
  }
  return best >= 0 ? CLC_OK : CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "%s", reason.message);
}

static clc_status createDevice(clc_vk_context *context, uint32_t family, clc_error *error) {
  float priority = 1;
  VkDeviceQueueCreateInfo queue = {
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, family, 1, &priority};
  VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, NULL, 0, 1, &queue};
  clc_vk_features *features;
  clc_status status = clc_vk_features_create(&context->gpu, &features, error);
  if (status != CLC_OK)
    return status;
  clc_vk_features_add_all(features);
  VkDevice handle = NULL;
  status = clc_vk_features_enable(features, &info) != CLC_OK
               ? CLC_VK_NO_MEMORY(error)
               : clc_vk_check(context->calls.vkCreateDevice(context->gpu.physical_device, &info,
                                                            NULL, &handle),
                              "vkCreateDevice", error);
  if (status == CLC_OK) {
    context->handle = handle;
    status = clc_vk_device_create(&context->gpu, handle, &info, NULL, &context->device, error);
  }
  clc_vk_features_release(features);
  return status;
}

static clc_status createQueue(clc_vk_context *context, clc_error *error) {
  VkQueueFamilyProperties families[MaxFamilies];
  uint32_t count = MaxFamilies, family = 0;
  context->calls.vkGetPhysicalDeviceQueueFamilyProperties(context->gpu.physical_device, &count,
                                                          families);
  while (family < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT))
    ++family;
  if (family == count)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "the Vulkan device has no queue that computes");
  VkCommandPoolCreateInfo poolInfo = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                      VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, family};
  VkCommandPool pool;
  clc_status status = createDevice(context, family, error);
  if (status == CLC_OK)
    status = CLC_VK_CALL(context, error, vkCreateCommandPool, &poolInfo, NULL, &pool);
  if (status != CLC_OK)
    return status;
  context->pool = pool;
  context->calls.vkGetDeviceQueue(context->handle, family, 0, &context->queue);
  VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, pool,
                                      VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  return clc_vk_batch_create(context->device, &context->batch) == CLC_OK
             ? CLC_VK_CALL(context, error, vkAllocateCommandBuffers, &info, &context->commands)
             : CLC_VK_NO_MEMORY(error);
}

static clc_status handOver(clc_status status, clc_vk_context *made, clc_vk_context **context) {
  if (status != CLC_OK)
    clc_vk_context_release(made);
  *context = status == CLC_OK ? made : NULL;
  return status;
}

clc_status clc_vk_context_create(const char *name, clc_vk_context **context, clc_error *error) {
  char *variable = name ? NULL : clc_copy_variable(DEVICE_VARIABLE);
  clc_vk_context *made = calloc(1, sizeof *made);
  clc_status status = made ? createInstance(made, error) : CLC_VK_NO_MEMORY(error);
  if (status == CLC_OK)
    status = chooseGpu(made, name ? name : variable ? variable : "", error);
  if (status == CLC_OK)
    status = createQueue(made, error);
  free(variable);
  return handOver(status, made, context);
}

clc_status clc_vk_context_for_baking(uint32_t index, clc_vk_context **context) {
  clc_vk_context *made = calloc(1, sizeof *made);
  VkPhysicalDevice all[MaxGpus];
  if (!made || createInstance(made, NULL) != CLC_OK || index >= listGpus(made, all))
    return handOver(CLC_OUT_OF_RANGE, made, context);
  made->gpu.physical_device = all[index];
  Gpu gpu;
  bool isOfUse = clc_vk_describe_gpu(&made->gpu, &gpu, NULL) == CLC_OK &&
                 gpu.properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
  return handOver(isOfUse ? createQueue(made, NULL) : CLC_UNSUPPORTED_DEVICE, made, context);
}

void clc_vk_context_release(clc_vk_context *context) {
  if (!context)
    return;
  if (context->pool)
    context->calls.vkDestroyCommandPool(context->handle, context->pool, NULL);
  clc_vk_batch_release(context->batch);
  clc_vk_device_release(context->device);
  if (context->handle)
    context->calls.vkDestroyDevice(context->handle, NULL);
  if (context->calls.vkDestroyInstance)
    context->calls.vkDestroyInstance(context->gpu.instance, NULL);
  free(context);
}

const clc_vk_device *clc_vk_context_device(const clc_vk_context *context) {
  return context->device;
}
