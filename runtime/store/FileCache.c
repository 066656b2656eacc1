#include "FileCache.h"

#include "runtime/base/Text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

enum { KeyDigits = 2 * sizeof(Digest), EntryNameSize = KeyDigits + SuffixSize };

/// strtod would follow the locale.
uint64_t clc_parse_size(const char *text) {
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

//===-- Single entries --------------------------------------------------------------------===//

static char *entryPath(const FileCache *cache, Digest key) {
  return clc_format("%s/%s%s", cache->folder, clc_spell_digest(key).digits, cache->suffix);
}

static uint64_t sizeOnDisk(const FileCache *cache, uint64_t size) {
  return (size + cache->blockSize - 1) / cache->blockSize * cache->blockSize;
}

/// Takes the seal off the end of an entry, if it is the right one.
static bool unseal(Digest key, Bytes *entry) {
  if (entry->size <= sizeof(Digest))
    return false;
  entry->size -= sizeof(Digest);
  Digest seal = clc_digest(key, entry->data, entry->size);
  return memcmp(entry->data + entry->size, seal.bytes, sizeof seal) == 0;
}

int clc_cache_read(const FileCache *cache, Digest key, Bytes *value) {
  char *path = entryPath(cache, key);
  Bytes entry = {0};
  int error = path ? clc_read_private_file(path, cache->largestEntry, &entry) : ENOMEM;
  if (!error && !unseal(key, &entry))
    error = EILSEQ;
  if (error == ENOTDIR)
    error = ENOENT;
  if (!error)
    *value = entry;
  else
    free(entry.data);
  if (error && error != ENOENT && error != ENOMEM)
    clc_remove_file(path);
  free(path);
  return error;
}

static void makeRoom(const FileCache *cache, uint64_t added, Digest chance);

int clc_cache_write(const FileCache *cache, Digest key, Bytes value) {
  uint64_t size = sizeOnDisk(cache, (uint64_t)value.size + sizeof(Digest));
  if (size > cache->maxSize || size > cache->largestEntry)
    return E2BIG;
  Digest seal = clc_digest(key, value.data, value.size);
  Bytes pieces[] = {value, {seal.bytes, sizeof seal}};
  char *path = entryPath(cache, key);
  int error = path ? clc_replace_file(path, pieces, 2) : ENOMEM;
  free(path);
  makeRoom(cache, size, seal);
  return error;
}

void clc_cache_remove(const FileCache *cache, Digest key) {
  char *path = entryPath(cache, key);
  if (path)
    clc_remove_file(path);
  free(path);
}

//===-- The whole folder ------------------------------------------------------------------===//

/// What follows an entry's name in a file's name; null if it does not start with one.
static const char *afterEntryName(const FileCache *cache, const char *name) {
  bool startsWithOne = strspn(name, "0123456789abcdef") == KeyDigits &&
                       strncmp(name + KeyDigits, cache->suffix, SuffixSize - 1) == 0;
  return startsWithOne ? name + EntryNameSize - 1 : NULL;
}

typedef struct Count {
  const FileCache *cache;
  uint64_t filesLeft;
  CacheUsage usage;
} Count;

static bool countEntry(const FileInfo *file, void *data) {
  Count *count = data;
  const char *rest = afterEntryName(count->cache, file->name);
  if (rest && !*rest) {
    ++count->usage.entries;
    count->usage.size += sizeOnDisk(count->cache, file->size);
  }
  return --count->filesLeft > 0;
}

int clc_cache_usage(const FileCache *cache, CacheUsage *usage) {
  Count count = {.cache = cache, .filesLeft = UINT64_MAX};
  int error = clc_list_files(cache->folder, countEntry, &count);
  *usage = count.usage;
  return error == ENOENT ? 0 : error;
}

typedef struct Entry {
  char name[EntryNameSize];
  uint64_t size;
  int64_t lastUse;
} Entry;

typedef struct Sweep {
  const FileCache *cache;
  Entry *entries;
  size_t count, capacity;
  int error;
} Sweep;

static void removeFile(Sweep *sweep, const char *name, bool onlyIfAbandoned) {
  char *path = clc_format("%s/%s", sweep->cache->folder, name);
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
  *entry = (Entry){.size = sizeOnDisk(sweep->cache, file->size), .lastUse = file->lastUse};
  memcpy(entry->name, file->name, EntryNameSize);
}

static bool sweepFile(const FileInfo *file, void *data) {
  Sweep *sweep = data;
  const char *rest = afterEntryName(sweep->cache, file->name);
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

int clc_cache_trim(const FileCache *cache, uint64_t size) {
  Sweep sweep = {.cache = cache};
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

/// A small folder is trimmed at every store. Listing a large one takes longer than a build, so a
/// store does that by chance: on average 64 times while the cache's whole size is written. It then
/// frees a tenth, which lasts until the next time in all but 2 of 1,000 cases. So the cost of a
/// store doesn't grow with the folder, and writers share no counter.
static void makeRoom(const FileCache *cache, uint64_t added, Digest chance) {
  Count seen = {.cache = cache, .filesLeft = FewFiles};
  clc_list_files(cache->folder, countEntry, &seen);
  uint64_t lot;
  memcpy(&lot, chance.bytes, sizeof lot);
  if (seen.filesLeft > 0)
    clc_cache_trim(cache, cache->maxSize);
  else if (seen.usage.size > cache->maxSize || lot % cache->maxSize < 64 * added)
    clc_cache_trim(cache, cache->maxSize - cache->maxSize / 10);
}
