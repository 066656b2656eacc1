// Tells vkCreateDevice what the programs need.

#include "Container.h"

#include <stdlib.h>

struct clc_vk_features {
  Gpu gpu;
  NeedSet wanted;

  // What clc_vk_features_enable lends to the application.
  VkPhysicalDeviceFeatures core;
  FeatureStruct chained[MaxNeeds];
  const char **extensions;
};

clc_status clc_vk_features_create(const clc_vk_gpu *gpu, clc_vk_features **features,
                                  clc_error *error) {
  clc_vk_features *made = calloc(1, sizeof *made);
  clc_status status = made ? clc_vk_describe_gpu(gpu, &made->gpu, error) : CLC_VK_NO_MEMORY(error);
  if (status == CLC_OK)
    made->wanted = CLC_BASIC_NEEDS;
  else
    free(made);
  *features = status == CLC_OK ? made : NULL;
  return status;
}

void clc_vk_features_release(clc_vk_features *features) {
  if (features)
    free((void *)features->extensions);
  free(features);
}

clc_status clc_vk_features_add(clc_vk_features *features, const clc_pack *pack, uint32_t index,
                               clc_error *error) {
  Candidate build;
  Module module;
  clc_status status = clc_vk_choose_build(&features->gpu, pack, index, &build, &module, error);
  if (status == CLC_OK)
    features->wanted |= module.needs;
  clc_vk_free_module(&module);
  return status;
}

clc_status clc_vk_features_add_module(clc_vk_features *features, const void *spirv, size_t size,
                                      clc_error *error) {
  Module module;
  clc_status status = clc_vk_read_module(spirv, size, &module, error);
  if (status == CLC_OK)
    status = clc_vk_check_module(&features->gpu, &module, error);
  if (status == CLC_OK)
    features->wanted |= module.needs;
  clc_vk_free_module(&module);
  return status;
}

void clc_vk_features_add_all(clc_vk_features *features) {
  features->wanted = features->gpu.supported;
}

static bool asksFor(const clc_vk_features *features, int row) {
  return features->wanted & CLC_NEED(row) && clc_vk_must_enable(&features->gpu, &clcVkNeeds[row]);
}

const char *clc_vk_features_name(const clc_vk_features *features, uint32_t index) {
  for (int row = 0; clcVkNeeds[row].name; ++row)
    if (asksFor(features, row) && index-- == 0)
      return clcVkNeeds[row].name;
  return NULL;
}

static void enableFeature(clc_vk_features *features, int row, VkDeviceCreateInfo *info) {
  const Need *need = &clcVkNeeds[row];
  VkBool32 *flag = clc_vk_find_flag(info, need);
  if (!flag && need->kind == CoreFeature) {
    info->pEnabledFeatures = &features->core;
    flag = flagAt(&features->core, need->own);
  } else if (!flag) {
    features->chained[row] = (FeatureStruct){need->own.type, info->pNext};
    info->pNext = &features->chained[row];
    flag = flagAt(&features->chained[row], need->own);
  }
  *flag = VK_TRUE;
}

clc_status clc_vk_features_enable(clc_vk_features *features, VkDeviceCreateInfo *info) {
  if (features->extensions)
    return CLC_INVALID_ARGUMENT;
  const char **names = (const char **)calloc(info->enabledExtensionCount + MaxNeeds, sizeof *names);
  if (!names)
    return CLC_OUT_OF_MEMORY;
  for (uint32_t i = 0; i < info->enabledExtensionCount; ++i)
    names[i] = info->ppEnabledExtensionNames[i];
  info->ppEnabledExtensionNames = features->extensions = names;

  for (int row = 0; clcVkNeeds[row].name; ++row) {
    if (!asksFor(features, row))
      continue;
    if (clcVkNeeds[row].kind != Extension)
      enableFeature(features, row, info);
    else if (!clc_vk_enables_extension(info, clcVkNeeds[row].name))
      names[info->enabledExtensionCount++] = clcVkNeeds[row].name;
  }
  return CLC_OK;
}
