// xxHash is compiled in, so that applications link no further library.

#include "Format.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t clc_pack_checksum(const void *bytes, size_t size, uint64_t seed) {
  return XXH64(bytes, size, seed);
}
