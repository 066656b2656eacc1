// A folder of driver binaries, each under a key. It knows neither containers nor OpenCL.
//
// An entry is the file KEY.clbin: the binary, and then the digest of the key and the binary. It
// appears whole or not at all, so any number of threads and processes share a folder without locks.

#ifndef CLC_RUNTIME_STORE_BINARYCACHE_H
#define CLC_RUNTIME_STORE_BINARYCACHE_H

#include "runtime/base/Hash.h"
#include "runtime/base/System.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CLC_CACHE_FOLDER_VARIABLE "CLC_BINARY_CACHE_DIR"
#define CLC_CACHE_SIZE_VARIABLE "CLC_BINARY_CACHE_MAX_SIZE"

typedef struct BinaryCache {
  char *folder; ///< Absolute, and its owner's to free. Null if the cache is off.
  uint64_t maxSize;
} BinaryCache;

/// Uses `folder`; if that is null, the one that the environment names; if there is none and
/// `orDefault` is set, the platform's. An empty name turns the cache off. Touches no file. Returns
/// false if the environment's limit on the size is malformed, and then uses the default.
bool clc_cache_configure(BinaryCache *cache, const char *folder, bool orDefault);

// A call with a log adds a line to it for whatever goes wrong. A missing entry is nothing wrong.

/// Checks the entry, and removes it if it is bad. The caller frees the data.
bool clc_cache_load(const BinaryCache *cache, Digest key, Bytes *binary, char **log);
/// Makes the folder, and says whether it takes entries.
bool clc_cache_prepare(const BinaryCache *cache, char **log);
/// Replaces any entry of that key, and evicts others to make room.
bool clc_cache_store(const BinaryCache *cache, Digest key, Bytes binary, char **log);
void clc_cache_remove(const BinaryCache *cache, Digest key);

typedef struct CacheUsage {
  uint64_t entries, size;
} CacheUsage;

// These two return 0 or an errno value. They count and remove only files that a cache wrote.

int clc_cache_usage(const BinaryCache *cache, CacheUsage *usage);
/// Removes what dead writers left, and the least recently used entries until the rest fit `size`.
int clc_cache_trim(const BinaryCache *cache, uint64_t size);

#ifdef __cplusplus
}
#endif

#endif
