// Where the cache is and how it behaves. docs/cache.md describes the variables.

#ifndef CLC_CACHE_SETTINGS_H
#define CLC_CACHE_SETTINGS_H

#include "Support/Diagnostics.h"

#include <chrono>
#include <cstdint>

namespace clc::cache {

struct RemoteSettings {
  std::string url; ///< Empty when there is no shared store.
  std::string token;
  std::string caFile;
  bool readOnly = false;
  std::chrono::milliseconds timeout{2000};

  /// The URL without user name and password, for messages.
  std::string publicUrl() const;
  /// Whether requests carry a token or a password, and no TLS protects it.
  bool hasBareSecret() const;
  /// Whether the URL's host is this machine, by its very spelling.
  bool isLoopback() const;
};

struct Settings {
  std::string directory; ///< Empty when the user has no home folder: nothing is kept locally.
  std::uint64_t maxSize = std::uint64_t{1} << 30;
  RemoteSettings remote;
};

/// Reads the CLC_CACHE_… variables; a malformed one is a usage error. `directory`, unless it is
/// empty, takes the place of CLC_CACHE_DIR.
Result<Settings> settingsFromEnvironment(std::string directory, bool withRemote);

} // namespace clc::cache

#endif
