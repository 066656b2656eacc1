// What a module can need of a device: features, properties and extensions, by Vulkan's names.

#ifndef CLC_RUNTIME_VULKAN_NEEDS_H
#define CLC_RUNTIME_VULKAN_NEEDS_H

#include "clc-tools/vulkan.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum NeedKind {
  CoreFeature,    ///< In VkPhysicalDeviceFeatures.
  ChainedFeature, ///< In a struct of its own, and perhaps in that of a version of Vulkan.
  Property,       ///< In VkPhysicalDeviceVulkan12Properties. There is nothing to enable.
  SubGroupBit,
  Extension
} NeedKind;

typedef struct Place {
  VkStructureType type; ///< 0 for none.
  uint32_t offset;
} Place;

typedef struct Need {
  const char *name;
  NeedKind kind;
  Place own, ofVersion;
  uint32_t value;        ///< The bit; or the version from which an extension is part of Vulkan.
  const char *extension; ///< That brings a feature.
} Need;

/// A bit for each row of clcVkNeeds.
typedef uint64_t NeedSet;
enum { MaxNeeds = 64 };

/// Every module needs these rows.
enum { BufferAddresses, NonSemanticInfo };
#define CLC_NEED(row) ((NeedSet)1 << (row))
#define CLC_BASIC_NEEDS (CLC_NEED(BufferAddresses) | CLC_NEED(NonSemanticInfo))

/// It ends with a row without a name.
extern const Need clcVkNeeds[];

/// The row of that name, or -1.
int clc_vk_find_need(const char *name, size_t length);

/// Room for any struct that is a ChainedFeature's own.
typedef struct FeatureStruct {
  VkStructureType sType;
  const void *pNext;
  VkBool32 values[4];
} FeatureStruct;

static inline VkBool32 *flagAt(const void *structure, Place place) {
  return (VkBool32 *)((const char *)structure + place.offset);
}

/// Where `info` says whether a feature is enabled, or null if it doesn't.
VkBool32 *clc_vk_find_flag(const VkDeviceCreateInfo *info, const Need *need);

bool clc_vk_enables_extension(const VkDeviceCreateInfo *info, const char *name);

#ifdef __cplusplus
}
#endif

#endif
