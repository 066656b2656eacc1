// What a module is compiled for.

#ifndef CLC_TARGET_TARGET_H
#define CLC_TARGET_TARGET_H

#include "Target/Features.h"
#include "clc-tools/reflection.hpp"

namespace clc {

/// What the back end for Vulkan must know of a device. The defaults are the stock device `vulkan`.
struct VulkanTarget {
  unsigned minorVersion = 2;
  /// With their access to buffers. Those that the device lacks are emulated.
  bool hasInt8 = true;
  bool hasInt16 = true;
  bool hasInt64 = true;
  /// By their names in Vulkan: the features that the device is known to lack.
  std::vector<std::string> missingFeatures;
  std::uint32_t pushConstantBytes = 128;
  /// Not checked where they are 0.
  std::uint32_t localMemoryBytes = 0;
  std::uint32_t uniformBufferBytes = 0;
  std::uint32_t workGroupItems = 0;
  std::uint32_t subGroupSize = 0;
};

struct Target {
  unsigned addressBits = 64;
  /// --spirv-version, which is met exactly. Without it a module gets the lowest version it can.
  std::optional<SpirvVersion> spirvVersion;
  /// The highest version that the device takes.
  std::optional<SpirvVersion> spirvCeiling;
  /// The value of __OPENCL_VERSION__.
  unsigned openclVersion = 300;
  bool embeddedProfile = false;
  FeatureSet features;
  /// Empty unless the target comes from a device description.
  std::string deviceName;
  /// Set if the device is reached through Vulkan.
  std::optional<VulkanTarget> vulkan;
};

} // namespace clc

#endif
