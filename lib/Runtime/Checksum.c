// XXH64, from its specification. zstd has it but does not export it, and applications should need
// no second library to read a container.

#include "Tables.h"

static const uint64_t prime1 = 0x9E3779B185EBCA87U;
static const uint64_t prime2 = 0xC2B2AE3D27D4EB4FU;
static const uint64_t prime3 = 0x165667B19E3779F9U;
static const uint64_t prime4 = 0x85EBCA77C2B2AE63U;
static const uint64_t prime5 = 0x27D4EB2F165667C5U;

static inline uint64_t rotate(uint64_t value, int bits) {
  return value << bits | value >> (64 - bits);
}

static inline uint64_t loadLane(const unsigned char *bytes) {
  Wide lane;
  loadWords(bytes, &lane, sizeof lane);
  return fromWide(lane);
}

static inline uint64_t mix(uint64_t state, uint64_t lane) {
  return rotate(state + lane * prime2, 31) * prime1;
}

static inline uint64_t merge(uint64_t hash, uint64_t state) {
  return (hash ^ mix(0, state)) * prime1 + prime4;
}

static uint64_t hashStripes(const unsigned char *next, size_t stripes, uint64_t seed) {
  uint64_t a = seed + prime1 + prime2, b = seed + prime2, c = seed, d = seed - prime1;
  for (; stripes > 0; --stripes, next += 32) {
    a = mix(a, loadLane(next));
    b = mix(b, loadLane(next + 8));
    c = mix(c, loadLane(next + 16));
    d = mix(d, loadLane(next + 24));
  }
  uint64_t hash = rotate(a, 1) + rotate(b, 7) + rotate(c, 12) + rotate(d, 18);
  return merge(merge(merge(merge(hash, a), b), c), d);
}

uint64_t clc_pack_checksum(const void *bytes, size_t size, uint64_t seed) {
  uint64_t hash = (size >= 32 ? hashStripes(bytes, size / 32, seed) : seed + prime5) + size;

  size_t left = size % 32;
  const unsigned char *next = (const unsigned char *)bytes + (size - left);
  for (; left >= 8; left -= 8, next += 8)
    hash = rotate(hash ^ mix(0, loadLane(next)), 27) * prime1 + prime4;
  for (; left >= 4; left -= 4, next += 4)
    hash = rotate(hash ^ loadWord(next) * prime1, 23) * prime2 + prime3;
  for (; left > 0; --left, ++next)
    hash = rotate(hash ^ *next * prime5, 11) * prime1;

  hash = (hash ^ hash >> 33) * prime2;
  hash = (hash ^ hash >> 29) * prime3;
  return hash ^ hash >> 32;
}
