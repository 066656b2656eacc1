// An owner for what the runtime tells devices apart by.

#ifndef CLC_LAYER_IDENTITY_H
#define CLC_LAYER_IDENTITY_H

#include "Layer/Next.h"
#include "Runtime/DriverBinary.h"

namespace clc::layer {

struct Identity : DeviceIdentity {
  explicit Identity(cl_device_id device)
      : DeviceIdentity{}, isKnown(clc_identify_device(device, this)) {}
  Identity(const Identity &) = delete;
  Identity &operator=(const Identity &) = delete;
  ~Identity() { clc_free_identity(this); }

  bool isKnown;
};

/// A text by which another process can find a device of the same kind.
inline std::string describeDevice(cl_device_id device) {
  Identity identity(device);
  return identity.isKnown ? bytesOf(clc_digest_identity(&identity)) : "";
}

} // namespace clc::layer

#endif
