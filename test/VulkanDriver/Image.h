#ifndef CLC_TEST_VULKANDRIVER_IMAGE_H
#define CLC_TEST_VULKANDRIVER_IMAGE_H

#include "Device.h"

namespace onvulkan {

/// An image for the time of one launch, whose pixels come from a buffer and go back to it.
class Image {
public:
  Image(const Device &device, const icd::Image &shape, const Mirror &pixels);
  Image(const Image &) = delete;
  ~Image();

  void recordUpload(VkCommandBuffer commands) const;
  void recordDownload(VkCommandBuffer commands) const;

  clc_vk_image argument = {};

private:
  void createImage(const icd::Image &shape, VkFormatFeatureFlags features);

  const Device &device;
  const Mirror &pixels;
  VkImage image = VK_NULL_HANDLE; ///< An image1d_buffer_t has none.
  VkDeviceMemory memory = VK_NULL_HANDLE;
  VkBufferImageCopy whole = {};
  VkImageSubresourceRange layers = {};
};

} // namespace onvulkan

#endif
