// What a device can run, as clinfo, vulkaninfo or the conformance suite describes it.

#ifndef CLC_TARGET_DEVICE_H
#define CLC_TARGET_DEVICE_H

#include "Support/Diagnostics.h"
#include "Target/DeviceProperties.h"
#include "Target/Target.h"

namespace clc {

struct Device {
  /// Its deviceName is never empty. Without a spirvCeiling, the device takes no SPIR-V.
  Target target;
  /// Without white space around them, and without those whose query failed.
  DeviceProperties properties;

  /// Null where the description doesn't state it.
  const char *text(std::string_view property) const;
  /// Empty where the description doesn't state it.
  std::vector<std::uint64_t> numbers(std::string_view property) const;
};

/// Reads a version of SPIR-V or OpenCL, such as "1.4".
std::optional<SpirvVersion> parseVersion(std::string_view text);

/// Reads one device from the text of the file `name`. `index` counts from 0 across all platforms;
/// without it, a file of several devices gives the first and a warning.
Result<Device> parseDevice(std::string_view name, std::string_view text,
                           std::optional<std::uint64_t> index = {});

/// The FILE of "FILE[:N]"; empty for the name of a stock device.
std::string deviceFileOf(const std::string &specification);

/// Reads "FILE[:N]", or, if there is no such file, the stock device of that name.
Result<Device> loadDevice(const std::string &specification);

} // namespace clc

#endif
