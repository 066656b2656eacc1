#include "BinaryCache.h"

#include "runtime/base/Text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#define ENTRY_SUFFIX ".clbin"

enum { KeyDigits = 2 * sizeof(Digest), EntryNameSize = KeyDigits + sizeof ENTRY_SUFFIX };

static const uint64_t defaultMaxSize = (uint64_t)1 << 30;
/// No larger file is read, whatever the limit on the folder.
static const size_t largestEntry = (size_t)1 << 30;

//===-- Settings --------------------------------------------------------------------------===//

/// Reads "4096", "200M" or "1.5 GiB"; 0 for anything else. strtod would follow the locale.
static uint64_t parseSize(const char *text) {
  static const char prefixes[] = "KMGT";
  double size = 0, place = 1;
  for (; isdigit((unsigned char)*text); ++text)
    size = 10 * size + (*text - '0');
  if (*text == '.')
    for (++text; isdigit((unsigned char)*text); ++text)
      size += (*text - '0') * (place /= 10);
  text += *text == ' ';
  const char *prefix = *text ? strchr(prefixes, toupper((unsigned char)*text)) : NULL;
  if (prefix) {
    size *= (double)((uint64_t)1024 << 10 * (prefix - prefixes));
    text += toupper((unsigned char)text[1]) == 'I' ? 2 : 1;
  }
  text += toupper((unsigned char)*text) == 'B';
  return *text || size > 1e18 ? 0 : (uint64_t)size;
}

bool clc_cache_configure(BinaryCache *cache, const char *folder, bool orDefault) {
  *cache = (BinaryCache){NULL, defaultMaxSize};
  char *named = folder ? NULL : clc_copy_variable(CLC_CACHE_FOLDER_VARIABLE);
  if (named)
    folder = named;
  if (folder && *folder)
    cache->folder = clc_absolute_path(folder);
  else if (!folder && orDefault)
    cache->folder = clc_path_in_user_caches("clc-tools/binaries");
  free(named);

  char *limit = clc_copy_variable(CLC_CACHE_SIZE_VARIABLE);
  uint64_t size = limit && *limit ? parseSize(limit) : defaultMaxSize;
  free(limit);
  if (size > 0)
    cache->maxSize = size;
  return size > 0;
}

//===-- Single entries --------------------------------------------------------------------===//

static char *entryPath(const BinaryCache *cache, Digest key) {
  return clc_format("%s/%s" ENTRY_SUFFIX, cache->folder, clc_spell_digest(key).digits);
}

/// Takes the seal off the end of an entry, if it is the right one.
static bool unseal(Digest key, Bytes *entry) {
  if (entry->size <= sizeof(Digest))
    return false;
  entry->size -= sizeof(Digest);
  Digest seal = clc_digest(key, entry->data, entry->size);
  return memcmp(entry->data + entry->size, seal.bytes, sizeof seal) == 0;
}

bool clc_cache_load(const BinaryCache *cache, Digest key, Bytes *binary, char **log) {
  char *path = entryPath(cache, key);
  if (!path)
    return false;
  Bytes entry = {0};
  int error = clc_read_private_file(path, largestEntry, &entry);
  bool isGood = !error && unseal(key, &entry);
  if (isGood) {
    *binary = entry;
  } else if (error != ENOENT && error != ENOTDIR) {
    clc_log(log, "cannot use the cached binary %s: %s", path,
            !error           ? "it is damaged"
            : error == EPERM ? "another user can write to it"
                             : strerror(error));
    free(entry.data);
    clc_remove_file(path);
  }
  free(path);
  return isGood;
}

static bool checkWritten(const BinaryCache *cache, int error, char **log) {
  if (error)
    clc_log(log, "cannot store the binary in %s: %s", cache->folder, strerror(error));
  return !error;
}

bool clc_cache_prepare(const BinaryCache *cache, char **log) {
  return checkWritten(cache, clc_prepare_folder(cache->folder), log);
}

static void makeRoom(const BinaryCache *cache, uint64_t added, Digest chance);

bool clc_cache_store(const BinaryCache *cache, Digest key, Bytes binary, char **log) {
  uint64_t size = (uint64_t)binary.size + sizeof(Digest);
  if (size > cache->maxSize || size > largestEntry) {
    clc_log(log, "cannot store the binary in %s: its %zu bytes exceed the cache's limit",
            cache->folder, binary.size);
    return false;
  }
  if (!clc_cache_prepare(cache, log))
    return false;
  Digest seal = clc_digest(key, binary.data, binary.size);
  Bytes pieces[] = {binary, {seal.bytes, sizeof seal}};
  char *path = entryPath(cache, key);
  int error = path ? clc_replace_file(path, pieces, 2) : ENOMEM;
  free(path);
  makeRoom(cache, size, seal);
  return checkWritten(cache, error, log);
}

void clc_cache_remove(const BinaryCache *cache, Digest key) {
  char *path = entryPath(cache, key);
  if (path)
    clc_remove_file(path);
  free(path);
}

//===-- The whole folder ------------------------------------------------------------------===//

/// What follows an entry's name in a file's name; null if it does not start with one.
static const char *afterEntryName(const char *name) {
  bool startsWithOne = strspn(name, "0123456789abcdef") == KeyDigits &&
                       strncmp(name + KeyDigits, ENTRY_SUFFIX, strlen(ENTRY_SUFFIX)) == 0;
  return startsWithOne ? name + EntryNameSize - 1 : NULL;
}

static bool countEntry(const FileInfo *file, void *data) {
  CacheUsage *usage = data;
  const char *rest = afterEntryName(file->name);
  if (rest && !*rest) {
    ++usage->entries;
    usage->size += file->size;
  }
  return true;
}

int clc_cache_usage(const BinaryCache *cache, CacheUsage *usage) {
  *usage = (CacheUsage){0};
  int error = clc_list_files(cache->folder, countEntry, usage);
  return error == ENOENT ? 0 : error;
}

typedef struct Entry {
  char name[EntryNameSize];
  uint64_t size;
  int64_t lastUse;
} Entry;

typedef struct Sweep {
  const char *folder;
  Entry *entries;
  size_t count, capacity;
  int error;
} Sweep;

static void removeFile(Sweep *sweep, const char *name, bool onlyIfAbandoned) {
  char *path = clc_format("%s/%s", sweep->folder, name);
  int error = path ? 0 : ENOMEM;
  if (path && (!onlyIfAbandoned || clc_is_abandoned(path)))
    error = clc_remove_file(path);
  if (error && error != ENOENT)
    sweep->error = error;
  free(path);
}

static void addEntry(Sweep *sweep, const FileInfo *file) {
  if (sweep->count == sweep->capacity) {
    size_t capacity = 2 * sweep->capacity + 64;
    Entry *grown = realloc(sweep->entries, capacity * sizeof *grown);
    if (!grown) {
      sweep->error = ENOMEM;
      return;
    }
    sweep->entries = grown;
    sweep->capacity = capacity;
  }
  Entry *entry = &sweep->entries[sweep->count++];
  *entry = (Entry){.size = file->size, .lastUse = file->lastUse};
  memcpy(entry->name, file->name, EntryNameSize);
}

static bool sweepFile(const FileInfo *file, void *sweep) {
  const char *rest = afterEntryName(file->name);
  if (rest && !*rest)
    addEntry(sweep, file);
  else if (rest && strncmp(rest, CLC_PARTIAL_SUFFIX, strlen(CLC_PARTIAL_SUFFIX)) == 0)
    removeFile(sweep, file->name, true);
  return true;
}

static int newestFirst(const void *first, const void *second) {
  const Entry *a = first, *b = second;
  return a->lastUse == b->lastUse ? strcmp(a->name, b->name) : a->lastUse < b->lastUse ? 1 : -1;
}

int clc_cache_trim(const BinaryCache *cache, uint64_t size) {
  Sweep sweep = {.folder = cache->folder};
  int error = clc_list_files(cache->folder, sweepFile, &sweep);
  if (sweep.count > 0)
    qsort(sweep.entries, sweep.count, sizeof *sweep.entries, newestFirst);
  uint64_t total = 0;
  for (size_t i = 0; i < sweep.count; ++i) {
    total += sweep.entries[i].size;
    if (total > size || size == 0)
      removeFile(&sweep, sweep.entries[i].name, false);
  }
  free(sweep.entries);
  return error && error != ENOENT ? error : sweep.error;
}

/// Listing this many takes about a millisecond.
enum { FewFiles = 256 };

static bool countFew(const FileInfo *file, void *data) {
  CacheUsage *usage = data;
  usage->size += afterEntryName(file->name) ? file->size : 0;
  return ++usage->entries < FewFiles;
}

/// A small folder is trimmed at every store. Listing a large one takes longer than a build, so a
/// store does that by chance: on average 64 times while the cache's whole size is written. It then
/// frees a tenth, which lasts until the next time in all but 2 of 1,000 cases. So the cost of a
/// store doesn't grow with the folder, and writers share no counter.
static void makeRoom(const BinaryCache *cache, uint64_t added, Digest chance) {
  CacheUsage seen = {0};
  clc_list_files(cache->folder, countFew, &seen);
  uint64_t lot;
  memcpy(&lot, chance.bytes, sizeof lot);
  if (seen.entries < FewFiles)
    clc_cache_trim(cache, cache->maxSize);
  else if (seen.size > cache->maxSize || lot % cache->maxSize < 64 * added)
    clc_cache_trim(cache, cache->maxSize - cache->maxSize / 10);
}
