// What a device can run, as `clinfo --json` or the conformance suite describes it.

#ifndef CLC_TARGET_DEVICE_H
#define CLC_TARGET_DEVICE_H

#include "Support/Diagnostics.h"
#include "Target/Target.h"

namespace clc {

/// A limit is empty where the description doesn't state it.
struct Device {
  /// Its deviceName is never empty. Without a spirvCeiling, the device takes no SPIR-V.
  Target target;
  /// Features that the device has though its language doesn't. They are off, but not refused.
  FeatureSet unstatedFeatures;
  std::optional<std::uint64_t> localMemorySize;
  std::optional<std::uint64_t> maxWorkGroupSize;
  std::vector<std::uint64_t> maxWorkItemSizes;
  std::vector<std::uint64_t> subGroupSizes;
  std::optional<std::uint64_t> maxParameterSize;
  std::optional<std::uint64_t> maxConstantArgs;
  std::optional<std::uint64_t> maxSamplers;
  std::optional<std::uint64_t> maxReadImageArgs;
  std::optional<std::uint64_t> maxWriteImageArgs;
  std::optional<std::uint64_t> maxReadWriteImageArgs;
  std::optional<std::uint64_t> maxPipeArgs;
};

/// Reads a version of SPIR-V or OpenCL, such as "1.4".
std::optional<SpirvVersion> parseVersion(std::string_view text);

/// Reads one device from the text of the file `name`. `index` counts from 0 across all platforms;
/// without it, a file of several devices gives the first and a warning.
Result<Device> parseDevice(std::string_view name, std::string_view text,
                           std::optional<std::uint64_t> index = {});

/// The FILE of "FILE[:N]".
std::string deviceFileOf(const std::string &specification);

/// Reads "FILE[:N]".
Result<Device> loadDevice(const std::string &specification);

/// Gives an error, blamed on the file `name`, for each reason why the device can't run the
/// kernels. With `hasSource`, a device that takes no SPIR-V will build them from embedded source.
Status checkDevice(const Device &device, const Reflection &reflection, std::string_view name,
                   bool hasSource = false);

} // namespace clc

#endif
