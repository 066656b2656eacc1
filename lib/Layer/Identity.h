// An owner for what the runtime tells devices apart by.

#ifndef CLC_LAYER_IDENTITY_H
#define CLC_LAYER_IDENTITY_H

#include "Layer/Next.h"
#include "Runtime/DriverIdentity.h"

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
