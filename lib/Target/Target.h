// What a module is compiled for.

#ifndef CLC_TARGET_TARGET_H
#define CLC_TARGET_TARGET_H

#include "Target/Features.h"
#include "clc-tools/reflection.hpp"

namespace clc {

struct Target {
  unsigned addressBits = 64;
  /// --spirv-version, which is met exactly. Without it a module gets the lowest version it can.
  std::optional<SpirvVersion> spirvVersion;
  /// The highest version that the device takes.
  std::optional<SpirvVersion> spirvCeiling;
  /// The value of __OPENCL_VERSION__.
  unsigned openclVersion = 300;
  bool embeddedProfile = false;
  FeatureSet features = defaultFeatures();
  /// Empty unless the target comes from a device description.
  std::string deviceName;
};

} // namespace clc

#endif
