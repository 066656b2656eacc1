// The store in a folder of this machine:
//
//   CACHEDIR.TAG
//   entries/KEY.entry       its modification time is that of its last use
//   entries/KEY.ID.partial  an entry while it is written; renamed once it is whole
//   entries/counters        the Counters, changed under a lock
//   entries/workers         what KnownWorkers.h remembers
//
// Nothing is synced to disk: an entry torn by a power failure fails its checksum.

#ifndef CLC_CACHE_LOCALSTORE_H
#define CLC_CACHE_LOCALSTORE_H

#include "Cache/Settings.h"
#include "Support/Descriptor.h"
#include "Support/Hash.h"

namespace clc::cache {

struct Counters {
  std::uint64_t localHits = 0;
  std::uint64_t remoteHits = 0;
  std::uint64_t misses = 0;
  /// A running estimate that tells when to trim without listing the folder.
  std::uint64_t size = 0;
};

struct Usage {
  std::uint64_t entries = 0;
  std::uint64_t size = 0; ///< With each file rounded up to whole disk blocks.
};

/// One thread's handle on the store. Any number of threads and processes may each have one.
class LocalStore {
public:
  /// Makes the store if it isn't there.
  static Result<LocalStore> open(const Settings &settings);
  static bool exists(const Settings &settings);

  /// Marks the entry as just used.
  std::optional<std::string> read(const Digest &key) const;
  Status write(const Digest &key, std::string_view entry);

  /// Empty if there is no such file.
  std::string readKnownWorkers() const;
  void writeKnownWorkers(std::string_view bytes) const;

  /// Adds one to a counter, accounts for what was written, and trims if that passed the bound.
  void finishJob(std::uint64_t Counters::*counter);

  Counters counters() const;
  Usage usage() const;

  /// If the store is above its bound, evicts the least recently used entries until it is well
  /// below. Also removes what killed writers left behind.
  Status trim();
  /// Removes every entry and zeroes the counters.
  Status clear();

private:
  LocalStore(Descriptor folder, const Settings &settings)
      : folder(std::move(folder)), path(settings.directory), maxSize(settings.maxSize) {}

  /// Trims to `target` if the store is above `bound`, and releases the folder's lock, which keeps
  /// trims apart.
  Status evict(std::uint64_t bound, std::uint64_t target);

  Descriptor folder;
  std::string path;
  std::uint64_t maxSize;
  std::uint64_t written = 0;
};

} // namespace clc::cache

#endif
