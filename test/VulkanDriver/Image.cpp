#include "Image.h"

#include "runtime/vulkan/Formats.h"

namespace onvulkan {
namespace {

const ImageFormat &rowOf(const cl_image_format &format) {
  const ImageFormat *row = clcVkFormats;
  while (row->format &&
         (row->order != format.image_channel_order || row->type != format.image_channel_data_type))
    ++row;
  return *row;
}

VkImageViewType viewTypeOf(cl_mem_object_type type) {
  switch (type) {
  case CL_MEM_OBJECT_IMAGE1D:
    return VK_IMAGE_VIEW_TYPE_1D;
  case CL_MEM_OBJECT_IMAGE1D_ARRAY:
    return VK_IMAGE_VIEW_TYPE_1D_ARRAY;
  case CL_MEM_OBJECT_IMAGE2D:
    return VK_IMAGE_VIEW_TYPE_2D;
  case CL_MEM_OBJECT_IMAGE2D_ARRAY:
    return VK_IMAGE_VIEW_TYPE_2D_ARRAY;
  default:
    return VK_IMAGE_VIEW_TYPE_3D;
  }
}

} // namespace

Image::Image(const Device &device, const icd::Image &shape, const Mirror &pixels)
    : device(device), pixels(pixels) {
  argument.format = rowOf(shape.format).format;
  if (shape.type != CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu().physical_device, argument.format, &properties);
    createImage(shape, properties.optimalTilingFeatures);
    return;
  }
  VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                 .buffer = pixels.buffer,
                                 .format = argument.format,
                                 .range = shape.extent[0] * shape.pixelSize};
  check(vkCreateBufferView(device.handle, &info, nullptr, &argument.buffer_view));
}

void Image::createImage(const icd::Image &shape, VkFormatFeatureFlags features) {
  VkImageViewType viewType = viewTypeOf(shape.type);
  bool isLine = viewType == VK_IMAGE_VIEW_TYPE_1D || viewType == VK_IMAGE_VIEW_TYPE_1D_ARRAY;
  bool isVolume = viewType == VK_IMAGE_VIEW_TYPE_3D;
  auto side = [&](int i) { return static_cast<std::uint32_t>(shape.extent[i]); };
  layers = {shape.format.image_channel_order == CL_DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                         : VK_IMAGE_ASPECT_COLOR_BIT,
            0, 1, 0, isVolume ? 1 : side(isLine ? 1 : 2)};
  whole.imageSubresource = {layers.aspectMask, 0, 0, layers.layerCount};
  whole.imageExtent = {side(0), isLine ? 1 : side(1), isVolume ? side(2) : 1};
  VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                            .imageType = isLine     ? VK_IMAGE_TYPE_1D
                                         : isVolume ? VK_IMAGE_TYPE_3D
                                                    : VK_IMAGE_TYPE_2D,
                            .format = argument.format,
                            .extent = whole.imageExtent,
                            .mipLevels = 1,
                            .arrayLayers = layers.layerCount,
                            .samples = VK_SAMPLE_COUNT_1_BIT,
                            .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                     VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
  if (features & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT)
    info.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  check(vkCreateImage(device.handle, &info, nullptr, &image));
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device.handle, image, &needs);
  memory = device.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(vkBindImageMemory(device.handle, image, memory, 0));
  VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                nullptr,
                                0,
                                image,
                                viewType,
                                info.format,
                                {},
                                layers};
  check(vkCreateImageView(device.handle, &view, nullptr, &argument.view));
  argument.layout = VK_IMAGE_LAYOUT_GENERAL;
}

Image::~Image() {
  vkDestroyBufferView(device.handle, argument.buffer_view, nullptr);
  vkDestroyImageView(device.handle, argument.view, nullptr);
  vkDestroyImage(device.handle, image, nullptr);
  vkFreeMemory(device.handle, memory, nullptr);
}

void Image::recordUpload(VkCommandBuffer commands) const {
  if (!image)
    return;
  VkImageMemoryBarrier change = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                 .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                 .newLayout = argument.layout,
                                 .image = image,
                                 .subresourceRange = layers};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                       0, 0, nullptr, 0, nullptr, 1, &change);
  vkCmdCopyBufferToImage(commands, pixels.buffer, image, argument.layout, 1, &whole);
}

void Image::recordDownload(VkCommandBuffer commands) const {
  if (image)
    vkCmdCopyImageToBuffer(commands, image, argument.layout, pixels.buffer, 1, &whole);
}

} // namespace onvulkan

std::size_t icd::pixelSize(const cl_image_format &format) {
  return onvulkan::rowOf(format).pixelSize;
}
