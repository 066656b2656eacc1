#include "Cache/LocalStore.h"

#include "Support/File.h"
#include "Support/Limits.h"
#include "Support/Replacement.h"

#include <fmt/core.h>

#include <algorithm>
#include <dirent.h>
#include <fcntl.h>
#include <functional>
#include <sys/file.h>
#include <sys/stat.h>
#include <thread>

namespace clc::cache {
namespace {

constexpr const char *entriesName = "entries";
constexpr const char *countersName = "counters";
constexpr const char *workersName = "workers";
constexpr const char *tagName = "CACHEDIR.TAG";
constexpr std::string_view entrySuffix = ".entry";
constexpr std::string_view partialSuffix = Replacement::temporarySuffix;
constexpr std::string_view tagText = "Signature: 8a477f597d28d172789f06886806bc55\n"
                                     "# The cache of clc-tools. It is safe to delete.\n";

constexpr mode_t privateFolder = 0700;
constexpr mode_t privateFile = 0600;
/// No link is followed out of the store, and a pipe in a file's place doesn't block.
constexpr int fileFlags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

/// No living writer takes this long over one entry.
constexpr std::time_t abandonedAfterSeconds = 600;

std::uint64_t sizeOnDisk(std::uint64_t bytes) {
  constexpr std::uint64_t block = 4096;
  return (bytes + block - 1) / block * block;
}

/// Leaves room, so that a full store isn't listed again after every write.
std::uint64_t trimTarget(std::uint64_t maxSize) { return maxSize - maxSize / 10; }

Diagnostic systemError(std::string_view path, std::string_view action) {
  return inputError(path, fmt::format("cannot {}: {}", action, describeError(errno)));
}

Descriptor openFolder(int parent, const std::string &path) {
  return Descriptor(::openat(parent, path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

std::vector<std::string> namesIn(const Descriptor &folder) {
  std::vector<std::string> names;
  int listing = ::openat(folder.get(), ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  DIR *stream = listing < 0 ? nullptr : ::fdopendir(listing);
  if (!stream)
    return names;
  while (const dirent *item = ::readdir(stream))
    if (std::string_view name = item->d_name; name != "." && name != "..")
      names.emplace_back(name);
  ::closedir(stream);
  return names;
}

bool makeFolders(const std::string &path) {
  auto make = [&] { return ::mkdir(path.c_str(), privateFolder) == 0 || errno == EEXIST; };
  if (make())
    return true;
  std::size_t slash = path.rfind('/');
  return errno == ENOENT && slash != std::string::npos && slash > 0 &&
         makeFolders(path.substr(0, slash)) && make();
}

/// The tag makes backups skip its folder, so it goes beside no file of the user's.
void addTag(const std::string &root, const std::string &entries) {
  bool isAllOurs =
      std::ranges::all_of(namesIn(openFolder(AT_FDCWD, root)), [](const std::string &name) {
        return name == entriesName || name == tagName;
      });
  std::string path = (isAllOurs ? root : entries) + '/' + tagName;
  Descriptor tag(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | fileFlags, privateFile));
  if (tag)
    (void)writeStream(tag.get(), path, tagText);
}

struct StoredFile {
  std::string name;
  std::uint64_t size;
  std::pair<std::time_t, long> lastUse;

  bool isPartial() const { return name.ends_with(partialSuffix); }
};

/// Only the files that a store wrote: nothing else is ever counted or deleted.
std::vector<StoredFile> storedFiles(const Descriptor &folder) {
  const std::size_t keySize = Digest().hex().size();
  std::vector<StoredFile> files;
  for (std::string &name : namesIn(folder)) {
    bool isOurs = name.find_first_not_of("0123456789abcdef") == keySize &&
                  (name.substr(keySize) == entrySuffix || name.ends_with(partialSuffix));
    struct stat status = {};
    if (isOurs && ::fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        S_ISREG(status.st_mode))
      files.push_back({std::move(name),
                       sizeOnDisk(status.st_size),
                       {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
  }
  return files;
}

std::uint64_t totalSize(const std::vector<StoredFile> &files) {
  std::uint64_t size = 0;
  for (const StoredFile &file : files)
    size += file.size;
  return size;
}

struct CountersFile {
  Counters counters;
  std::uint64_t checksum = 0;

  std::uint64_t expectedChecksum() const {
    return hashBytes({reinterpret_cast<const char *>(&counters), sizeof counters}).low;
  }
};

/// Lost counters start again from zero, with the size measured afresh.
Counters readCounters(const Descriptor &file, const Descriptor &folder, std::uint64_t uncounted) {
  CountersFile stored;
  if (::pread(file.get(), &stored, sizeof stored, 0) == sizeof stored &&
      stored.checksum == stored.expectedChecksum()) {
    stored.counters.size += uncounted;
    return stored.counters;
  }
  return {.size = totalSize(storedFiles(folder))};
}

/// Gives up after a second, so that a suspended process can't stall every build.
bool lockBriefly(const Descriptor &file, int kind) {
  for (int attempt = 0; attempt < 2000; ++attempt) {
    if (::flock(file.get(), kind | LOCK_NB) == 0 || errno != EWOULDBLOCK)
      return true; // A file system without locks gets approximate counters.
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
  return false;
}

/// Adds `uncounted` to the size, applies `change` and returns the new size, or 0 if it can't.
std::uint64_t updateCounters(const Descriptor &folder, std::uint64_t uncounted,
                             const std::function<void(Counters &)> &change) {
  Descriptor file(::openat(folder.get(), countersName, O_RDWR | O_CREAT | fileFlags, privateFile));
  if (!file || !lockBriefly(file, LOCK_EX))
    return 0;
  CountersFile stored{readCounters(file, folder, uncounted)};
  change(stored.counters);
  stored.checksum = stored.expectedChecksum();
  bool isWritten = ::pwrite(file.get(), &stored, sizeof stored, 0) == sizeof stored;
  // Closing isn't enough if another thread has just forked.
  ::flock(file.get(), LOCK_UN);
  return isWritten ? stored.counters.size : 0;
}

} // namespace

Result<LocalStore> LocalStore::open(const Settings &settings) {
  if (settings.directory.empty())
    return inputError({}, "there is no cache folder: set CLC_CACHE_DIR or HOME");
  std::string path = settings.directory + '/' + entriesName;
  Descriptor folder = openFolder(AT_FDCWD, path);
  if (!folder && errno == ENOENT && makeFolders(path)) {
    addTag(settings.directory, path);
    folder = openFolder(AT_FDCWD, path);
  }
  struct stat status = {};
  if (!folder || ::fstat(folder.get(), &status) != 0)
    return systemError(settings.directory, "open the cache");
  // Whoever can write entries decides what the compiler gives.
  bool othersCanWrite = (status.st_mode & (S_IWGRP | S_IWOTH)) != 0;
  if ((status.st_uid != ::geteuid() && status.st_uid != 0) ||
      (othersCanWrite && ::fchmod(folder.get(), privateFolder) != 0))
    return inputError(settings.directory, "another user can write to this cache");
  return LocalStore(std::move(folder), settings);
}

bool LocalStore::exists(const Settings &settings) {
  return !settings.directory.empty() &&
         (openFolder(AT_FDCWD, settings.directory + '/' + entriesName) || errno != ENOENT);
}

std::optional<std::string> LocalStore::read(const Digest &key) const {
  std::string name = key.hex().append(entrySuffix);
  Descriptor file(::openat(folder.get(), name.c_str(), O_RDONLY | fileFlags));
  if (!file)
    return std::nullopt;
  Result<std::string> entry = readStream(file.get(), name, limits::cacheEntrySize);
  if (!entry)
    return std::nullopt;
  ::futimens(file.get(), nullptr);
  return std::move(*entry);
}

Status LocalStore::write(const Digest &key, std::string_view entry) {
  if (sizeOnDisk(entry.size()) > trimTarget(maxSize))
    return inputError({}, "the result is too large for CLC_CACHE_MAX_SIZE");
  if (read(key) == entry)
    return ok();
  Replacement file(folder.get(), key.hex().append(entrySuffix), key.hex() + '.');
  if (!file.write(entry, privateFile) || !file.commit())
    return systemError(path, "write");
  written += sizeOnDisk(entry.size());
  return ok();
}

std::string LocalStore::readKnownWorkers() const {
  Descriptor file(::openat(folder.get(), workersName, O_RDONLY | fileFlags));
  Result<std::string> bytes = readStream(file.get(), workersName, limits::mebibyte);
  return bytes ? std::move(*bytes) : "";
}

void LocalStore::writeKnownWorkers(std::string_view bytes) const {
  // Named like an entry's, what a killed writer leaves is trimmed.
  Replacement file(folder.get(), workersName, Digest().hex() + '.');
  if (file.write(bytes, privateFile))
    file.commit();
}

void LocalStore::finishJob(std::uint64_t Counters::*counter) {
  std::uint64_t size = updateCounters(folder, std::exchange(written, 0),
                                      [&](Counters &counters) { ++(counters.*counter); });
  // A process that finds another one trimming leaves the work to it.
  if (size > maxSize && ::flock(folder.get(), LOCK_EX | LOCK_NB) == 0)
    (void)evict(trimTarget(maxSize), trimTarget(maxSize));
}

Counters LocalStore::counters() const {
  Descriptor file(::openat(folder.get(), countersName, O_RDONLY | fileFlags));
  lockBriefly(file, LOCK_SH);
  return readCounters(file, folder, 0);
}

Usage LocalStore::usage() const {
  std::vector<StoredFile> files = storedFiles(folder);
  return {files.size() - std::ranges::count_if(files, &StoredFile::isPartial), totalSize(files)};
}

Status LocalStore::trim() {
  ::flock(folder.get(), LOCK_EX);
  return evict(maxSize, trimTarget(maxSize));
}

Status LocalStore::clear() {
  ::flock(folder.get(), LOCK_EX);
  Status status = evict(0, 0);
  if (status)
    updateCounters(folder, 0, [](Counters &counters) { counters = {.size = counters.size}; });
  return status;
}

Status LocalStore::evict(std::uint64_t bound, std::uint64_t target) {
  std::uint64_t estimateBefore = counters().size;
  std::vector<StoredFile> files = storedFiles(folder);
  std::ranges::sort(files, {}, &StoredFile::lastUse);
  std::uint64_t size = totalSize(files);
  bool isOver = size > bound;
  std::time_t abandoned = std::time(nullptr) - abandonedAfterSeconds;

  Status status = ok();
  for (const StoredFile &file : files) {
    bool mustGo = bound == 0 || (isOver && size > target) ||
                  (file.isPartial() && file.lastUse.first < abandoned);
    if (!mustGo)
      continue;
    if (::unlinkat(folder.get(), file.name.c_str(), 0) == 0 || errno == ENOENT)
      size -= file.size;
    else
      status = systemError(path, "remove an entry");
  }
  // Keeps what others added meanwhile. It may be counted twice, which only brings a trim forward.
  updateCounters(folder, 0, [&](Counters &counters) {
    counters.size = size + (counters.size - std::min(counters.size, estimateBefore));
  });
  ::flock(folder.get(), LOCK_UN);
  return status;
}

} // namespace clc::cache
