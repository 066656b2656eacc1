// Content hashes, for cache keys and checksums.

#ifndef CLC_SUPPORT_HASH_H
#define CLC_SUPPORT_HASH_H

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace clc {

struct Digest {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  auto operator<=>(const Digest &) const = default;
  std::string hex() const;
};

/// XXH3 with 128 bits: fast, and no defence against someone who wants a collision.
Digest hashBytes(std::string_view bytes);

/// The same for a file's contents, without holding them in memory. Nothing if it can't be read.
std::optional<Digest> hashFile(const std::string &path);

} // namespace clc

#endif
