// Tells for which driver a binary is valid.

#ifndef CLC_RUNTIME_OPENCL_DRIVERIDENTITY_H
#define CLC_RUNTIME_OPENCL_DRIVERIDENTITY_H

#include "clc-tools/runtime.h"
#include "runtime/base/Hash.h"
#include "runtime/format/Baked.h"
#include "runtime/format/Identity.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Starts the last line of the variables, which holds the digest of the driver's build, its files
/// of settings and the device's abilities.
#define CLC_DRIVER_LINE "CLC_DRIVER_DIGEST="

/// A binary is valid only where all of this is the same.
typedef struct DeviceIdentity {
  char *fields[IdentityFieldCount];
  uint32_t addressBits;
  /// Of what differs between machines, so only the cache goes by it.
  Digest installation;
} DeviceIdentity;

/// False if the driver does not answer. Either way, the caller passes it to clc_free_identity.
bool clc_identify_device(cl_device_id device, DeviceIdentity *identity);
void clc_free_identity(DeviceIdentity *identity);

bool clc_is_baked_for(const BakedEntry *entry, const DeviceIdentity *identity);

/// The start of every key of a cache.
Digest clc_digest_identity(const DeviceIdentity *identity);

#ifdef __cplusplus
}
#endif

#endif
