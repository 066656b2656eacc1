// A device that is reached through Vulkan. Its description has Vulkan's own names as keys: the
// members of the structs of features, properties and limits.

#ifndef CLC_TARGET_VULKANDEVICE_H
#define CLC_TARGET_VULKANDEVICE_H

#include "Target/Device.h"

namespace clc {

inline constexpr std::string_view vulkanGroupSizeLimit = "maxComputeWorkGroupSize";

/// Those that a module may need, as the back end names them.
std::span<const std::string_view> vulkanFeatureNames();

bool describesVulkanDevice(const DeviceProperties &properties);

/// A feature or a limit that the description leaves out is not held against a module.
Result<Device> readVulkanDevice(std::string_view file, const DeviceProperties &properties);

/// Lines from which readVulkanDevice gets the same VulkanTarget again.
std::string describeVulkanDevice(const Device &device);

} // namespace clc

#endif
