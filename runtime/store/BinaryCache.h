// The cache of drivers' binaries: where it is, and what an application's log says of it.

#ifndef CLC_RUNTIME_STORE_BINARYCACHE_H
#define CLC_RUNTIME_STORE_BINARYCACHE_H

#include "FileCache.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CLC_CACHE_FOLDER_VARIABLE "CLC_BINARY_CACHE_DIR"
#define CLC_CACHE_SIZE_VARIABLE "CLC_BINARY_CACHE_MAX_SIZE"

/// Its folder is absolute, or null if the cache is off.
typedef FileCache BinaryCache;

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

#ifdef __cplusplus
}
#endif

#endif
