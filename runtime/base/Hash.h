// The checksum of containers, and the digest that names and seals the entries of a cache.

#ifndef CLC_RUNTIME_BASE_HASH_H
#define CLC_RUNTIME_BASE_HASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/// XXH64.
uint64_t clc_checksum(const void *bytes, size_t size, uint64_t seed);

typedef struct Digest {
  unsigned char bytes[16];
} Digest;

/// The digest of a list of fields: those of `before`, and then this one.
Digest clc_digest(Digest before, const void *bytes, size_t size);

static inline Digest digestText(Digest before, const char *text) {
  return clc_digest(before, text, strlen(text));
}

static inline bool isSameDigest(Digest first, Digest second) {
  return memcmp(first.bytes, second.bytes, sizeof first) == 0;
}

typedef struct DigestText {
  char digits[2 * sizeof(Digest) + 1];
} DigestText;

/// In hexadecimal.
DigestText clc_spell_digest(Digest digest);

#ifdef __cplusplus
}
#endif

#endif
