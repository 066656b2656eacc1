// The store in a folder of this machine:
//
//   CACHEDIR.TAG
//   entries/KEY.entry  those of a FileCache
//   entries/counters   the Counters, changed under a lock
//   entries/workers    what KnownWorkers.h remembers

#ifndef CLC_CACHE_LOCALSTORE_H
#define CLC_CACHE_LOCALSTORE_H

#include "Cache/Settings.h"
#include "Support/Hash.h"

namespace clc::cache {

struct Counters {
  std::uint64_t localHits = 0;
  std::uint64_t remoteHits = 0;
  std::uint64_t misses = 0;
};

struct Usage {
  std::uint64_t entries = 0;
  std::uint64_t size = 0; ///< With each file rounded up to whole disk blocks.
};

/// Any number of threads and processes may use one store.
class LocalStore {
public:
  /// Makes the store if it isn't there.
  static Result<LocalStore> open(const Settings &settings);
  static bool exists(const Settings &settings);

  /// Marks the entry as just used. A damaged one comes as an empty text.
  std::optional<std::string> read(const Digest &key) const;
  /// Evicts the least recently used entries to make room.
  Status write(const Digest &key, std::string_view entry) const;

  /// Empty if there is no such file.
  std::string readKnownWorkers() const;
  void writeKnownWorkers(std::string_view bytes) const;

  /// Adds one to a counter.
  void count(std::uint64_t Counters::*counter) const;

  Counters counters() const;
  Usage usage() const;

  /// Evicts until the store is within its bound, and removes what killed writers left behind.
  Status trim() const;
  /// Removes every entry and zeroes the counters.
  Status clear() const;

private:
  LocalStore(std::string folder, std::uint64_t maxSize)
      : folder(std::move(folder)), maxSize(maxSize) {}

  Status trimTo(std::uint64_t size) const;

  std::string folder;
  std::uint64_t maxSize;
};

} // namespace clc::cache

#endif
