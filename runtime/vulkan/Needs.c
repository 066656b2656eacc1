#include "Needs.h"

#include <string.h>

// clang-format off
#define CLC_PLACE(type, structure, name)                                                           \
  {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##type, offsetof(VkPhysicalDevice##structure, name)}
#define CLC_CORE(name) {#name, CoreFeature, {0, offsetof(VkPhysicalDeviceFeatures, name)}}
#define CLC_OF_1(minor, name, type, structure)                                                     \
  {#name, ChainedFeature, CLC_PLACE(type##_FEATURES, structure##Features, name),                   \
   CLC_PLACE(VULKAN_1_##minor##_FEATURES, Vulkan1##minor##Features, name)}
#define CLC_CLOCK(name)                                                                            \
  {#name, ChainedFeature, CLC_PLACE(SHADER_CLOCK_FEATURES_KHR, ShaderClockFeaturesKHR, name),      \
   .extension = VK_KHR_SHADER_CLOCK_EXTENSION_NAME}
#define CLC_PROPERTY(name)                                                                         \
  {#name, Property, CLC_PLACE(VULKAN_1_2_PROPERTIES, Vulkan12Properties, name)}
#define CLC_SUB_GROUP(bit) {#bit, SubGroupBit, .value = (bit)}
// clang-format on

const Need clcVkNeeds[] = {
    [BufferAddresses] =
        CLC_OF_1(2, bufferDeviceAddress, BUFFER_DEVICE_ADDRESS, BufferDeviceAddress),
    [NonSemanticInfo] = {VK_KHR_SHADER_NON_SEMANTIC_INFO_EXTENSION_NAME, Extension,
                         .value = VK_MAKE_API_VERSION(0, 1, 3, 0)},
    CLC_CORE(shaderInt64),
    CLC_CORE(shaderInt16),
    CLC_CORE(shaderFloat64),
    CLC_CORE(shaderStorageImageReadWithoutFormat),
    CLC_CORE(shaderStorageImageWriteWithoutFormat),
    CLC_OF_1(1, storageBuffer16BitAccess, 16BIT_STORAGE, 16BitStorage),
    CLC_OF_1(2, storageBuffer8BitAccess, 8BIT_STORAGE, 8BitStorage),
    CLC_OF_1(2, shaderInt8, SHADER_FLOAT16_INT8, ShaderFloat16Int8),
    CLC_OF_1(2, shaderFloat16, SHADER_FLOAT16_INT8, ShaderFloat16Int8),
    CLC_OF_1(2, scalarBlockLayout, SCALAR_BLOCK_LAYOUT, ScalarBlockLayout),
    CLC_OF_1(2, shaderBufferInt64Atomics, SHADER_ATOMIC_INT64, ShaderAtomicInt64),
    CLC_OF_1(2, shaderSharedInt64Atomics, SHADER_ATOMIC_INT64, ShaderAtomicInt64),
    CLC_OF_1(2, shaderSubgroupExtendedTypes, SHADER_SUBGROUP_EXTENDED_TYPES,
             ShaderSubgroupExtendedTypes),
    {VK_KHR_SHADER_CLOCK_EXTENSION_NAME, Extension, .value = UINT32_MAX},
    CLC_CLOCK(shaderSubgroupClock),
    CLC_CLOCK(shaderDeviceClock),
    CLC_PROPERTY(shaderSignedZeroInfNanPreserveFloat16),
    CLC_PROPERTY(shaderSignedZeroInfNanPreserveFloat32),
    CLC_PROPERTY(shaderSignedZeroInfNanPreserveFloat64),
    CLC_PROPERTY(shaderRoundingModeRTEFloat16),
    CLC_PROPERTY(shaderRoundingModeRTEFloat32),
    CLC_PROPERTY(shaderRoundingModeRTEFloat64),
    CLC_PROPERTY(shaderDenormPreserveFloat16),
    CLC_PROPERTY(shaderDenormPreserveFloat32),
    CLC_PROPERTY(shaderDenormPreserveFloat64),
    CLC_SUB_GROUP(VK_SUBGROUP_FEATURE_BASIC_BIT),
    CLC_SUB_GROUP(VK_SUBGROUP_FEATURE_VOTE_BIT),
    CLC_SUB_GROUP(VK_SUBGROUP_FEATURE_ARITHMETIC_BIT),
    CLC_SUB_GROUP(VK_SUBGROUP_FEATURE_BALLOT_BIT),
    CLC_SUB_GROUP(VK_SUBGROUP_FEATURE_SHUFFLE_BIT),
    CLC_SUB_GROUP(VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT),
    CLC_SUB_GROUP(VK_SUBGROUP_FEATURE_CLUSTERED_BIT),
    CLC_SUB_GROUP(VK_SUBGROUP_FEATURE_QUAD_BIT),
    {NULL}};

int clc_vk_find_need(const char *name, size_t length) {
  for (int row = 0; clcVkNeeds[row].name; ++row)
    if (strncmp(clcVkNeeds[row].name, name, length) == 0 && !clcVkNeeds[row].name[length])
      return row;
  return -1;
}

VkBool32 *clc_vk_find_flag(const VkDeviceCreateInfo *info, const Need *need) {
  if (need->kind == CoreFeature && info->pEnabledFeatures)
    return flagAt(info->pEnabledFeatures, need->own);
  for (const void *next = info->pNext; next;) {
    // The structs are of many types, so a copy of their common start avoids aliasing them.
    VkBaseInStructure link;
    memcpy(&link, next, sizeof link);
    if (need->kind == CoreFeature) {
      if (link.sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2)
        return flagAt(&((const VkPhysicalDeviceFeatures2 *)next)->features, need->own);
    } else if (link.sType == need->own.type) {
      return flagAt(next, need->own);
    } else if (need->ofVersion.type && link.sType == need->ofVersion.type) {
      return flagAt(next, need->ofVersion);
    }
    next = link.pNext;
  }
  return NULL;
}

bool clc_vk_enables_extension(const VkDeviceCreateInfo *info, const char *name) {
  for (uint32_t i = 0; i < info->enabledExtensionCount; ++i)
    if (strcmp(info->ppEnabledExtensionNames[i], name) == 0)
      return true;
  return false;
}
