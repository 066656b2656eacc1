// An owner for what the runtime tells devices apart by.

#ifndef CLC_LAYER_KEYS_IDENTITY_H
#define CLC_LAYER_KEYS_IDENTITY_H

#include "layer/keys/Calls.h"
#include "runtime/opencl/DriverIdentity.h"

namespace clc::layer {

struct Identity : DeviceIdentity {
  explicit Identity(cl_device_id device)
      : DeviceIdentity{}, isKnown(clc_identify_device(device, this)) {}
  Identity(const Identity &) = delete;
  Identity &operator=(const Identity &) = delete;
  ~Identity() { clc_free_identity(this); }

  bool isKnown;
};

} // namespace clc::layer

#endif
