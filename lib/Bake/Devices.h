// The OpenCL and Vulkan devices of this machine.

#ifndef CLC_BAKE_DEVICES_H
#define CLC_BAKE_DEVICES_H

#include "Reflection/BakedBinary.h"
#include "Support/Diagnostics.h"
#include "clc-tools/runtime.h"

#include <memory>

struct clc_vk_context;

namespace clc {

struct LocalDevice {
  cl_device_id id;
  DriverInfo driver;
  std::shared_ptr<clc_vk_context> vulkan; ///< In place of the id.

  /// For messages: "NVIDIA H100 (NVIDIA CUDA)".
  std::string name() const;
};

struct Apis {
  bool openCL = true, vulkan = false;
};

/// One device of each kind whose name() holds one of `patterns`, in any case; without patterns, of
/// every kind. Finding none, or none for some pattern, is an error.
Result<std::vector<LocalDevice>> findDevices(const std::vector<std::string> &patterns,
                                             Apis apis = {});

} // namespace clc

#endif
