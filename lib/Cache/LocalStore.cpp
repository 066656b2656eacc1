#include "Cache/LocalStore.h"

#include "Support/Descriptor.h"
#include "Support/File.h"
#include "Support/Limits.h"
#include "runtime/store/FileCache.h"

#include <fmt/core.h>

#include <bit>
#include <fcntl.h>
#include <filesystem>
#include <memory>
#include <sys/file.h>
#include <sys/stat.h>
#include <thread>

namespace clc::cache {
namespace {

constexpr const char *entriesName = "entries";
constexpr const char *tagName = "CACHEDIR.TAG";
constexpr std::string_view tagText = "Signature: 8a477f597d28d172789f06886806bc55\n"
                                     "# The cache of clc-tools. It is safe to delete.\n";

Diagnostic storeError(std::string_view path, std::string_view action, int error) {
  return inputError(path, fmt::format("cannot {}: {}", action, describeError(error)));
}

FileCache filesIn(const std::string &folder, std::uint64_t maxSize) {
  constexpr std::uint32_t diskBlock = 4096;
  return {const_cast<char *>(folder.c_str()), maxSize, ".entry", diskBlock, limits::cacheEntrySize};
}

Bytes borrow(std::string_view bytes) {
  return {reinterpret_cast<unsigned char *>(const_cast<char *>(bytes.data())), bytes.size()};
}

std::string takeOver(Bytes bytes) {
  std::unique_ptr<unsigned char, decltype(&std::free)> owner(bytes.data, std::free);
  return {reinterpret_cast<const char *>(bytes.data), bytes.size};
}

void putFile(const std::string &path, std::string_view contents) {
  Bytes piece = borrow(contents);
  clc_replace_file(path.c_str(), &piece, 1);
}

/// The tag makes backups skip its folder, so it goes beside no file of the user's.
void addTag(const std::string &root, const std::string &entries) {
  std::error_code error;
  bool isAllOurs = true;
  for (std::filesystem::directory_iterator file(root, error), end; file != end;
       file.increment(error)) {
    std::string name = file->path().filename();
    isAllOurs &= name == entriesName || name.starts_with(tagName);
  }
  putFile((isAllOurs ? root : entries) + '/' + tagName, tagText);
}

/// The file of counters, locked while this lives.
class CountersFile {
public:
  /// Gives up after a second, so that a suspended process can't stall every build.
  CountersFile(const std::string &folder, int access)
      : file(::open((folder + "/counters").c_str(), access | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK,
                    S_IRUSR | S_IWUSR)) {
    for (int attempt = 0; attempt < 2000; ++attempt) {
      if (::flock(file.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return; // A file system without locks gets approximate counters.
      std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
    file = Descriptor();
  }
  CountersFile(const CountersFile &) = delete;
  CountersFile &operator=(const CountersFile &) = delete;
  /// Closing isn't enough if another thread has just forked.
  ~CountersFile() { ::flock(file.get(), LOCK_UN); }

  /// Lost counters start again from zero.
  Counters read() const {
    Sealed stored;
    bool isWhole = ::pread(file.get(), &stored, sizeof stored, 0) == sizeof stored &&
                   stored.checksum == checksumOf(stored.counters);
    return isWhole ? stored.counters : Counters();
  }

  void write(const Counters &counters) const {
    Sealed stored = {counters, checksumOf(counters)};
    std::ignore = ::pwrite(file.get(), &stored, sizeof stored, 0);
  }

private:
  struct Sealed {
    Counters counters;
    std::uint64_t checksum = 0;
  };

  static std::uint64_t checksumOf(const Counters &counters) {
    return clc_checksum(&counters, sizeof counters, 0);
  }

  Descriptor file;
};

} // namespace

Result<LocalStore> LocalStore::open(const Settings &settings) {
  if (settings.directory.empty())
    return inputError({}, "there is no cache folder: set CLC_CACHE_DIR or HOME");
  std::string path = settings.directory + '/' + entriesName;
  struct stat status = {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) {
    if (int error = clc_prepare_folder(path.c_str()))
      return storeError(settings.directory, "open the cache", error);
    addTag(settings.directory, path);
    ::stat(path.c_str(), &status);
  }
  // Whoever can write entries decides what the compiler gives.
  bool othersCanWrite = (status.st_mode & (S_IWGRP | S_IWOTH)) != 0;
  if ((status.st_uid != ::geteuid() && status.st_uid != 0) ||
      (othersCanWrite && ::chmod(path.c_str(), S_IRWXU) != 0))
    return inputError(settings.directory, "another user can write to this cache");
  return LocalStore(std::move(path), settings.maxSize);
}

bool LocalStore::exists(const Settings &settings) {
  return !settings.directory.empty() &&
         (::access((settings.directory + '/' + entriesName).c_str(), F_OK) == 0 || errno != ENOENT);
}

std::optional<std::string> LocalStore::read(const Digest &key) const {
  FileCache files = filesIn(folder, maxSize);
  Bytes entry = {};
  int error = clc_cache_read(&files, std::bit_cast<::Digest>(key), &entry);
  if (error == EILSEQ)
    return "";
  return error ? std::nullopt : std::optional(takeOver(entry));
}

Status LocalStore::write(const Digest &key, std::string_view entry) const {
  if (read(key) == entry)
    return ok();
  FileCache files = filesIn(folder, maxSize);
  int error = clc_cache_write(&files, std::bit_cast<::Digest>(key), borrow(entry));
  if (error == E2BIG)
    return inputError({}, "the result is too large for CLC_CACHE_MAX_SIZE");
  return error ? storeError(folder, "write", error) : ok();
}

std::string LocalStore::readKnownWorkers() const {
  Bytes bytes = {};
  int error = clc_read_private_file((folder + "/workers").c_str(), limits::mebibyte, &bytes);
  return error ? "" : takeOver(bytes);
}

void LocalStore::writeKnownWorkers(std::string_view bytes) const {
  putFile(folder + "/workers", bytes);
}

void LocalStore::count(std::uint64_t Counters::*counter) const {
  CountersFile file(folder, O_RDWR | O_CREAT);
  Counters changed = file.read();
  ++(changed.*counter);
  file.write(changed);
}

Counters LocalStore::counters() const { return CountersFile(folder, O_RDONLY).read(); }

Usage LocalStore::usage() const {
  FileCache files = filesIn(folder, maxSize);
  CacheUsage found = {};
  clc_cache_usage(&files, &found);
  return {found.entries, found.size};
}

Status LocalStore::trim() const { return trimTo(maxSize); }

Status LocalStore::clear() const {
  CountersFile(folder, O_RDWR).write({});
  return trimTo(0);
}

Status LocalStore::trimTo(std::uint64_t size) const {
  FileCache files = filesIn(folder, maxSize);
  int error = clc_cache_trim(&files, size);
  return error ? storeError(folder, "remove an entry", error) : ok();
}

} // namespace clc::cache
