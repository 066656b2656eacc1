// OpenCL's names for Vulkan's formats of images.

#ifndef CLC_RUNTIME_VULKAN_FORMATS_H
#define CLC_RUNTIME_VULKAN_FORMATS_H

#include "clc-tools/vulkan.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ImageFormat {
  VkFormat format;
  uint32_t order, type; ///< As in cl_image_format.
  uint32_t pixelSize;
} ImageFormat;

/// It ends with VK_FORMAT_UNDEFINED.
extern const ImageFormat clcVkFormats[];

#ifdef __cplusplus
}
#endif

#endif
