#include "Target/VulkanDevice.h"

#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

constexpr std::string_view vulkanFeatures[] = {"bufferDeviceAddress",
                                               "shaderInt8",
                                               "shaderInt16",
                                               "shaderInt64",
                                               "shaderFloat16",
                                               "shaderFloat64",
                                               "storageBuffer8BitAccess",
                                               "storageBuffer16BitAccess",
                                               "shaderBufferInt64Atomics",
                                               "shaderSharedInt64Atomics",
                                               "shaderSubgroupExtendedTypes",
                                               "shaderStorageImageReadWithoutFormat",
                                               "shaderStorageImageWriteWithoutFormat",
                                               "shaderSubgroupClock",
                                               "shaderDeviceClock",
                                               "shaderSignedZeroInfNanPreserveFloat16",
                                               "shaderSignedZeroInfNanPreserveFloat32",
                                               "shaderSignedZeroInfNanPreserveFloat64",
                                               "shaderRoundingModeRTEFloat16",
                                               "shaderDenormPreserveFloat16",
                                               "VK_SUBGROUP_FEATURE_BASIC_BIT",
                                               "VK_SUBGROUP_FEATURE_VOTE_BIT",
                                               "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT",
                                               "VK_SUBGROUP_FEATURE_BALLOT_BIT",
                                               "VK_SUBGROUP_FEATURE_SHUFFLE_BIT",
                                               "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT",
                                               "VK_SUBGROUP_FEATURE_CLUSTERED_BIT"};

/// A device without the first does not show the second, so that code which asks for it takes its
/// other branch. Small and large integers and `half` are emulated, and stay.
constexpr std::pair<std::string_view, std::string_view> lostWithVulkanFeature[] = {
    {"shaderFloat64", "cl_khr_fp64"},
    {"shaderBufferInt64Atomics", "cl_khr_int64_base_atomics"},
    {"shaderBufferInt64Atomics", "cl_khr_int64_extended_atomics"},
    {"shaderBufferInt64Atomics", "__opencl_c_ext_fp64_global_atomic_add"},
    {"shaderBufferInt64Atomics", "__opencl_c_ext_fp64_global_atomic_min_max"},
    {"shaderSharedInt64Atomics", "__opencl_c_ext_fp64_local_atomic_add"},
    {"shaderSharedInt64Atomics", "__opencl_c_ext_fp64_local_atomic_min_max"},
    {"shaderStorageImageReadWithoutFormat", "__opencl_c_read_write_images"},
    {"shaderSubgroupClock", "cl_khr_kernel_clock"},
    {"shaderDeviceClock", "__opencl_c_kernel_clock_scope_device"},
    {"shaderDeviceClock", "__opencl_c_kernel_clock_scope_work_group"},
    {"VK_SUBGROUP_FEATURE_BASIC_BIT", "__opencl_c_subgroups"},
    {"VK_SUBGROUP_FEATURE_VOTE_BIT", "cl_khr_subgroup_non_uniform_vote"},
    {"VK_SUBGROUP_FEATURE_ARITHMETIC_BIT", "cl_khr_subgroup_non_uniform_arithmetic"},
    {"VK_SUBGROUP_FEATURE_BALLOT_BIT", "cl_khr_subgroup_ballot"},
    {"VK_SUBGROUP_FEATURE_SHUFFLE_BIT", "cl_khr_subgroup_shuffle"},
    {"VK_SUBGROUP_FEATURE_SHUFFLE_BIT", "cl_khr_subgroup_rotate"},
    {"VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT", "cl_khr_subgroup_shuffle_relative"},
    {"VK_SUBGROUP_FEATURE_CLUSTERED_BIT", "cl_khr_subgroup_clustered_reduce"}};

constexpr std::string_view neverOnVulkan[] = {"__opencl_c_pipes", "__opencl_c_device_enqueue",
                                              "cl_khr_gl_msaa_sharing", "cl_khr_mipmap_image",
                                              "cl_khr_srgb_image_writes"};

constexpr std::pair<std::string_view, std::uint32_t VulkanTarget::*> vulkanLimits[] = {
    {"maxPushConstantsSize", &VulkanTarget::pushConstantBytes},
    {"maxComputeSharedMemorySize", &VulkanTarget::localMemoryBytes},
    {"maxUniformBufferRange", &VulkanTarget::uniformBufferBytes},
    {"maxComputeWorkGroupInvocations", &VulkanTarget::workGroupItems},
    {"subgroupSize", &VulkanTarget::subGroupSize}};

/// "1.3", or the number in which Vulkan packs a version.
std::optional<SpirvVersion> parseApiVersion(std::string_view text) {
  if (std::optional<std::uint64_t> packed = parseUnsigned(text))
    return SpirvVersion{static_cast<unsigned>(*packed >> 22 & 0x7f),
                        static_cast<unsigned>(*packed >> 12 & 0x3ff)};
  return parseVersion(text);
}

FeatureSet openClFeaturesOf(const VulkanTarget &vulkan) {
  FeatureSet features = defaultFeatures();
  enableFeature(features, "cl_ext_float_atomics");
  enableParts(features, "cl_ext_float_atomics");
  for (std::string_view name : neverOnVulkan)
    disableFeature(features, name);
  for (auto [needed, name] : lostWithVulkanFeature)
    if (std::ranges::count(vulkan.missingFeatures, needed) > 0)
      disableFeature(features, name);
  return features;
}

} // namespace

std::span<const std::string_view> vulkanFeatureNames() { return vulkanFeatures; }

bool describesVulkanDevice(const DeviceProperties &properties) {
  return properties.contains("apiVersion");
}

Result<Device> readVulkanDevice(std::string_view file, const DeviceProperties &properties) {
  Device device = {.properties = properties};
  auto refuse = [&](std::string_view key, std::string_view expected) {
    return inputError(file, fmt::format("{} should be {}, not '{:.60}'", key, expected,
                                        printable(device.text(key))));
  };
  std::optional<SpirvVersion> version = parseApiVersion(device.text("apiVersion"));
  if (!version || version->major != 1)
    return refuse("apiVersion", "like '1.3'");
  if (version->minor < 2)
    return inputError(file, fmt::format("the device has Vulkan 1.{}, but modules need 1.2 or later",
                                        version->minor));
  // A later version takes the modules of this one, which is the last that the validator knows.
  constexpr unsigned latestMinor = 3;
  VulkanTarget vulkan = {.minorVersion = std::min(version->minor, latestMinor)};

  for (std::string_view name : vulkanFeatures) {
    std::string_view value = device.text(name) ? device.text(name) : "true";
    if (value == "false" || value == "0")
      vulkan.missingFeatures.emplace_back(name);
    else if (value != "true" && value != "1")
      return refuse(name, "true or false");
  }
  auto has = [&](std::string_view name) {
    return std::ranges::count(vulkan.missingFeatures, name) == 0;
  };
  vulkan.hasInt8 = has("shaderInt8") && has("storageBuffer8BitAccess");
  vulkan.hasInt16 = has("shaderInt16") && has("storageBuffer16BitAccess");
  vulkan.hasInt64 = has("shaderInt64");

  for (auto [name, member] : vulkanLimits) {
    if (!device.text(name))
      continue;
    std::optional<std::uint64_t> value = parseUnsigned(device.text(name));
    if (!value || *value > UINT32_MAX)
      return refuse(name, "a number of 32 bits");
    vulkan.*member = static_cast<std::uint32_t>(*value);
  }
  if (vulkan.pushConstantBytes < VulkanTarget().pushConstantBytes)
    return refuse("maxPushConstantsSize", "at least 128");
  // The back end checks the other limits.
  if (const char *sizes = device.text(vulkanGroupSizeLimit)) {
    if (device.numbers(vulkanGroupSizeLimit).size() != 3)
      return refuse(vulkanGroupSizeLimit, "three numbers");
    device.properties["CL_DEVICE_MAX_WORK_ITEM_SIZES"] = sizes;
  }

  const char *name = device.text("deviceName");
  // The name is part of cache keys, which no folder may enter.
  device.target.deviceName = name && *name ? name : file.substr(file.rfind('/') + 1);
  device.target.features = openClFeaturesOf(vulkan);
  device.target.vulkan = std::move(vulkan);
  return device;
}

std::string describeVulkanDevice(const Device &device) {
  const VulkanTarget &vulkan = *device.target.vulkan;
  std::string text = fmt::format("apiVersion=1.{}\n", vulkan.minorVersion);
  for (const std::string &name : vulkan.missingFeatures)
    text += name + "=false\n";
  for (auto [name, member] : vulkanLimits)
    if (vulkan.*member != 0)
      text += fmt::format("{}={}\n", name, vulkan.*member);
  return text;
}

} // namespace clc
