// xxHash is compiled in, so that applications link no further library.

#include "Hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t clc_checksum(const void *bytes, size_t size, uint64_t seed) {
  return XXH64(bytes, size, seed);
}

static Digest digestOf(const void *bytes, size_t size) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes, size));
  Digest digest;
  memcpy(digest.bytes, canonical.digest, sizeof digest.bytes);
  return digest;
}

Digest clc_digest(Digest before, const void *bytes, size_t size) {
  Digest pair[2] = {before, digestOf(bytes, size)};
  return digestOf(pair, sizeof pair);
}

DigestText clc_spell_digest(Digest digest) {
  DigestText text = {""};
  for (size_t i = 0; i < 2 * sizeof digest.bytes; ++i)
    text.digits[i] = "0123456789abcdef"[digest.bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
  return text;
}
