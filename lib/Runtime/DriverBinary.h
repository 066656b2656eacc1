// Getting a binary from a driver, giving it back, and telling for which driver it is valid. Nothing
// here knows of containers.

#ifndef CLC_RUNTIME_DRIVERBINARY_H
#define CLC_RUNTIME_DRIVERBINARY_H

#include "Baked.h"
#include "Hash.h"
#include "Identity.h"
#include "System.h"
#include "clc-tools/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A binary is valid only where all of this is the same.
typedef struct DeviceIdentity {
  char *fields[IdentityFieldCount];
  uint32_t addressBits;
} DeviceIdentity;

/// False if the driver does not answer. Either way, the caller passes it to clc_free_identity.
bool clc_identify_device(cl_device_id device, DeviceIdentity *identity);
void clc_free_identity(DeviceIdentity *identity);

bool clc_is_baked_for(const BakedEntry *entry, const DeviceIdentity *identity);

/// The start of every key of a cache.
Digest clc_digest_identity(const DeviceIdentity *identity);

/// The binary of a built program for one of its devices. The caller frees the data.
cl_int clc_fetch_binary(cl_program program, cl_device_id device, Bytes *binary);

/// Makes a built program, which the caller releases; null if the driver refuses.
cl_program clc_load_binary(cl_context context, cl_device_id device, Bytes binary,
                           const char *options, cl_int *code);

#ifdef __cplusplus
}
#endif

#endif
