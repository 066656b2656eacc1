// The OpenCL devices of this machine.

#ifndef CLC_BAKE_DEVICES_H
#define CLC_BAKE_DEVICES_H

#include "Reflection/BakedBinary.h"
#include "Support/Diagnostics.h"
#include "clc-tools/runtime.h"

namespace clc {

struct LocalDevice {
  cl_device_id id;
  DriverInfo driver;

  /// For messages: "NVIDIA H100 (NVIDIA CUDA)".
  std::string name() const;
};

/// One device of each kind whose name() holds one of `patterns`, in any case; without patterns, of
/// every kind. Finding none, or none for some pattern, is an error.
Result<std::vector<LocalDevice>> findDevices(const std::vector<std::string> &patterns);

} // namespace clc

#endif
