#include "BinaryCache.h"

#include "runtime/base/Text.h"

#include <errno.h>
#include <stdlib.h>

static const uint64_t defaultMaxSize = (uint64_t)1 << 30;

bool clc_cache_configure(BinaryCache *cache, const char *folder, bool orDefault) {
  *cache = (BinaryCache){NULL, defaultMaxSize, ".clbin", 1, (size_t)1 << 30};
  char *named = folder ? NULL : clc_copy_variable(CLC_CACHE_FOLDER_VARIABLE);
  if (named)
    folder = named;
  if (folder && *folder)
    cache->folder = clc_absolute_path(folder);
  else if (!folder && orDefault)
    cache->folder = clc_path_in_user_caches("clc-tools/binaries");
  free(named);

  char *limit = clc_copy_variable(CLC_CACHE_SIZE_VARIABLE);
  uint64_t size = limit && *limit ? clc_parse_size(limit) : defaultMaxSize;
  free(limit);
  if (size > 0)
    cache->maxSize = size;
  return size > 0;
}

bool clc_cache_load(const BinaryCache *cache, Digest key, Bytes *binary, char **log) {
  int error = clc_cache_read(cache, key, binary);
  if (error && error != ENOENT)
    clc_log(log, "cannot use the cached binary %s/%s%s: %s", cache->folder,
            clc_spell_digest(key).digits, cache->suffix,
            error == EILSEQ  ? "it is damaged"
            : error == EPERM ? "another user can write to it"
                             : strerror(error));
  return !error;
}

static bool checkWritten(const BinaryCache *cache, int error, char **log) {
  if (error)
    clc_log(log, "cannot store the binary in %s: %s", cache->folder, strerror(error));
  return !error;
}

bool clc_cache_prepare(const BinaryCache *cache, char **log) {
  return checkWritten(cache, clc_prepare_folder(cache->folder), log);
}

bool clc_cache_store(const BinaryCache *cache, Digest key, Bytes binary, char **log) {
  if (!clc_cache_prepare(cache, log))
    return false;
  int error = clc_cache_write(cache, key, binary);
  if (error != E2BIG)
    return checkWritten(cache, error, log);
  clc_log(log, "cannot store the binary in %s: its %zu bytes exceed the cache's limit",
          cache->folder, binary.size);
  return false;
}
