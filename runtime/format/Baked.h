// What a runtime needs to know of a container's binaries, beyond what reader.h shows.

#ifndef CLC_RUNTIME_FORMAT_BAKED_H
#define CLC_RUNTIME_FORMAT_BAKED_H

#include "Identity.h"
#include "clc-tools/reader.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BakedEntry {
  uint32_t module;
  uint32_t build; ///< As Candidate::number.
  bool isFromSource;
  const char *identity[IdentityFieldCount];
  uint32_t addressBits;
  const char *storedOptions; ///< Those of the module or its source, which may be gone.
  const char *options;       ///< The application's.
  uint32_t settingCount;
  size_t size;
} BakedEntry;

typedef struct BakedSetting {
  uint32_t id;
  uint64_t bits;
} BakedSetting;

// Indices must be in range.

BakedEntry clc_pack_binary(const clc_pack *pack, uint32_t index);
BakedSetting clc_pack_binary_setting(const clc_pack *pack, uint32_t binary, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
