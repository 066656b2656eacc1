#include "Support/Hash.h"

#include "Support/Descriptor.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <xxhash.h>

#include <memory>

namespace clc {

std::string Digest::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Digest hashBytes(std::string_view bytes) {
  XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

std::optional<Digest> hashFile(const std::string &path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                 XXH3_freeState);
  if (!file || !state)
    return std::nullopt;
  XXH3_128bits_reset(state.get());
  char buffer[1 << 16];
  while (ssize_t count = read(file.get(), buffer, sizeof buffer)) {
    if (count < 0)
      return std::nullopt;
    XXH3_128bits_update(state.get(), buffer, count);
  }
  XXH128_hash_t hash = XXH3_128bits_digest(state.get());
  return Digest{hash.high64, hash.low64};
}

} // namespace clc
