#include "Gpu.h"

#include <stdlib.h>
#include <string.h>

/// The answers from which the needs are judged.
typedef struct Answers {
  VkPhysicalDeviceFeatures2 features;
  VkPhysicalDeviceVulkan11Properties properties11;
  VkPhysicalDeviceVulkan12Properties properties12;
  VkExtensionProperties *extensions;
  uint32_t extensionCount;
} Answers;

static bool hasExtension(const Answers *answers, const char *name) {
  for (uint32_t i = 0; i < answers->extensionCount; ++i)
    if (strcmp(answers->extensions[i].extensionName, name) == 0)
      return true;
  return false;
}

static bool supports(const Gpu *gpu, VkPhysicalDevice handle, const Answers *answers,
                     const Need *need) {
  switch (need->kind) {
  case CoreFeature:
    return *flagAt(&answers->features.features, need->own);
  case Property:
    return *flagAt(&answers->properties12, need->own);
  case SubGroupBit:
    return answers->properties11.subgroupSupportedOperations & need->value;
  case Extension:
    return gpu->version >= need->value || hasExtension(answers, need->name);
  case ChainedFeature:
    break;
  }
  FeatureStruct own = {need->own.type};
  VkPhysicalDeviceFeatures2 query = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &own};
  if (!need->extension || hasExtension(answers, need->extension))
    gpu->calls.vkGetPhysicalDeviceFeatures2(handle, &query);
  return *flagAt(&own, need->own);
}

static clc_status findSupported(Gpu *gpu, VkPhysicalDevice handle, clc_error *error) {
  // NOLINTBEGIN(bugprone-invalid-enum-default-initialization): the driver fills them in.
  Answers answers = {{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2},
                     {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES},
                     {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES}};
  // NOLINTEND(bugprone-invalid-enum-default-initialization)
  answers.properties11.pNext = &answers.properties12;
  VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                            &answers.properties11};
  gpu->calls.vkGetPhysicalDeviceProperties2(handle, &properties);
  gpu->calls.vkGetPhysicalDeviceFeatures2(handle, &answers.features);

  PFN_vkEnumerateDeviceExtensionProperties list = gpu->calls.vkEnumerateDeviceExtensionProperties;
  VkResult result = list(handle, NULL, &answers.extensionCount, NULL);
  if (result == VK_SUCCESS) {
    answers.extensions = calloc(answers.extensionCount + 1, sizeof *answers.extensions);
    if (!answers.extensions)
      return CLC_VK_NO_MEMORY(error);
    result = list(handle, NULL, &answers.extensionCount, answers.extensions);
  }
  for (int row = 0; result >= VK_SUCCESS && clcVkNeeds[row].name; ++row)
    if (supports(gpu, handle, &answers, &clcVkNeeds[row]))
      gpu->supported |= CLC_NEED(row);
  free(answers.extensions);
  return clc_vk_check(result, "vkEnumerateDeviceExtensionProperties", error);
}

/// `module`, which may be null, tells which kernel has a need.
static clc_status checkNeeds(const Gpu *gpu, NeedSet needs, const Module *module,
                             clc_error *error) {
  NeedSet lacking = needs & ~gpu->supported, unmet = lacking ? lacking : needs & ~gpu->enabled;
  if (!unmet)
    return CLC_OK;
  int row = 0;
  while (!(unmet & CLC_NEED(row)))
    ++row;
  const char *name = clcVkNeeds[row].name, *device = gpu->properties.deviceName;
  const char *fault = lacking ? "is not supported by" : "was not enabled on";
  if (!module || !module->reasons[row].kernel)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "kernels need %s, which %s %s", name, fault,
                    device);
  Reason reason = module->reasons[row];
  return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "kernel '%.*s' needs %s (%s), which %s %s",
                  reason.kernelLength, reason.kernel, name, reason.why, fault, device);
}

clc_status clc_vk_describe_gpu(const clc_vk_gpu *handles, Gpu *gpu, clc_error *error) {
  *gpu = (Gpu){0};
  if (!handles->get_instance_proc_addr || !handles->instance || !handles->physical_device)
    return CLC_FAIL(CLC_INVALID_ARGUMENT, error, "a member of the clc_vk_gpu is null");
  if (handles->api_version < VK_API_VERSION_1_2)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "the instance must be of Vulkan 1.2 or later");
  clc_status status = clc_vk_load_gpu_calls(handles, &gpu->calls, error);
  if (status != CLC_OK)
    return status;
  gpu->calls.vkGetPhysicalDeviceProperties(handles->physical_device, &gpu->properties);
  uint32_t own = gpu->properties.apiVersion;
  if (own < VK_API_VERSION_1_2)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "kernels need Vulkan 1.2, but %s has 1.%u",
                    gpu->properties.deviceName, VK_VERSION_MINOR(own));
  gpu->version = own < handles->api_version ? own : handles->api_version;
  status = findSupported(gpu, handles->physical_device, error);
  gpu->enabled = gpu->supported;
  return status == CLC_OK ? checkNeeds(gpu, CLC_BASIC_NEEDS, NULL, error) : status;
}

bool clc_vk_must_enable(const Gpu *gpu, const Need *need) {
  return need->kind == CoreFeature || need->kind == ChainedFeature ||
         (need->kind == Extension && gpu->version < need->value);
}

static bool enables(const VkDeviceCreateInfo *info, const Need *need) {
  if (need->kind == Extension)
    return clc_vk_enables_extension(info, need->name);
  const VkBool32 *flag = clc_vk_find_flag(info, need);
  return flag && *flag;
}

clc_status clc_vk_note_enabled(Gpu *gpu, const VkDeviceCreateInfo *info, clc_error *error) {
  for (int row = 0; clcVkNeeds[row].name; ++row)
    if (clc_vk_must_enable(gpu, &clcVkNeeds[row]) && !enables(info, &clcVkNeeds[row]))
      gpu->enabled &= ~CLC_NEED(row);
  return checkNeeds(gpu, CLC_BASIC_NEEDS, NULL, error);
}

clc_status clc_vk_check_module(const Gpu *gpu, const Module *module, clc_error *error) {
  unsigned newest = VK_VERSION_MINOR(gpu->version) == 2 ? 5 : 6;
  if (module->spirvMinor > newest)
    return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "the module is SPIR-V 1.%u, but %s takes 1.%u",
                    module->spirvMinor, gpu->properties.deviceName, newest);
  return checkNeeds(gpu, module->needs, module, error);
}

clc_status clc_vk_check_demands(const Gpu *gpu, const Kernel *kernel, const Demand *demands,
                                clc_error *error) {
  for (const Demand *demand = demands; demand->what; ++demand)
    if (demand->amount > demand->limit)
      return CLC_FAIL(CLC_UNSUPPORTED_DEVICE, error, "kernel '%s' needs %llu %s, but %s has %u",
                      kernel->name, (unsigned long long)demand->amount, demand->what,
                      gpu->properties.deviceName, demand->limit);
  return CLC_OK;
}
