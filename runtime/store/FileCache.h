// A folder of values, each under a key, with a bound on its size.
//
// An entry is a file named after its key: the value, and then the digest of the key and the value.
// It appears whole or not at all, so any number of threads and processes share a folder without
// locks. Nothing is synced to the disk, as an entry that a power cut tears fails its digest.

#ifndef CLC_RUNTIME_STORE_FILECACHE_H
#define CLC_RUNTIME_STORE_FILECACHE_H

#include "runtime/base/Hash.h"
#include "runtime/base/System.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SuffixSize = sizeof ".entry" };

typedef struct FileCache {
  char *folder; ///< Its owner's to free.
  uint64_t maxSize;
  char suffix[SuffixSize]; ///< Of the entries' names: a dot and five letters.
  uint32_t blockSize;      ///< An entry counts as a multiple of this.
  size_t largestEntry;     ///< No larger file is read or written.
} FileCache;

/// Reads "4096", "200M" or "1.5 GiB"; 0 for anything else.
uint64_t clc_parse_size(const char *text);

// A call that returns an int gives 0, or an errno value.

/// Marks the entry as just used. Gives ENOENT if there is none. One that is damaged (EILSEQ) or
/// that another user can write to (EPERM) is removed. The caller frees the data.
int clc_cache_read(const FileCache *cache, Digest key, Bytes *value);
/// Replaces any entry of that key, and evicts others to make room. The folder must be there. Gives
/// E2BIG for a value that could never fit.
int clc_cache_write(const FileCache *cache, Digest key, Bytes value);
void clc_cache_remove(const FileCache *cache, Digest key);

typedef struct CacheUsage {
  uint64_t entries, size;
} CacheUsage;

// These two count and remove only files that a cache wrote.

int clc_cache_usage(const FileCache *cache, CacheUsage *usage);
/// Removes what dead writers left, and the least recently used entries until the rest fit `size`.
int clc_cache_trim(const FileCache *cache, uint64_t size);

#ifdef __cplusplus
}
#endif

#endif
