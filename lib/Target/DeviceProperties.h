// The three forms of a device description, brought to one.

#ifndef CLC_TARGET_DEVICEPROPERTIES_H
#define CLC_TARGET_DEVICEPROPERTIES_H

#include "Support/Diagnostics.h"

#include <map>

namespace clc {

/// From a name such as CL_DEVICE_EXTENSIONS to its value. A list is separated by spaces.
using DeviceProperties = std::map<std::string, std::string, std::less<>>;

/// Reads the output of `clinfo --json` or `vulkaninfo --json`, or KEY=VALUE lines as Khronos's
/// conformance suite writes them. There is at least one device in the result.
Result<std::vector<DeviceProperties>> parseDeviceProperties(std::string_view name,
                                                            std::string_view text);

} // namespace clc

#endif
