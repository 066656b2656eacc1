#include "Support/File.h"

#include "Support/Buffer.h"
#include "Support/Descriptor.h"
#include "Support/Limits.h"
#include "Support/Replacement.h"
#include "Support/Signals.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <deque>
#include <system_error>

namespace clc {
namespace {

constexpr std::size_t pipeCapacity = 1 << 16;

Diagnostic cannot(std::string_view verb, std::string_view name) {
  return inputError(name, fmt::format("cannot {}: {}", verb, describeError(errno)));
}

Diagnostic tooLarge(std::string_view name, std::size_t limit) {
  std::string size = limit % limits::mebibyte == 0 ? fmt::format("{} MiB", limit / limits::mebibyte)
                                                   : fmt::format("{} bytes", limit);
  return inputError(name, "the file is larger than the limit of " + size);
}

/// With its last slash; empty for a bare name.
std::string folderOf(const std::string &path) { return path.substr(0, path.rfind('/') + 1); }

/// The regular file, perhaps yet to be made, that `path` leads to. Nothing for what can't be
/// replaced: a device, a pipe, or an open descriptor such as /dev/stdout.
std::optional<std::string> replaceableFile(std::string path) {
  constexpr int mostLinks = 40;
  for (int links = 0; links < mostLinks; ++links) {
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode))
      return path;
    if (!S_ISLNK(status.st_mode) || path.starts_with("/proc/") || path.starts_with("/dev/fd/"))
      break;
    std::string target(PATH_MAX, '\0');
    ssize_t length = readlink(path.c_str(), target.data(), target.size());
    if (length <= 0)
      break;
    target.resize(length);
    path = target.starts_with('/') ? target : folderOf(path) + target;
  }
  return std::nullopt;
}

struct FileToReplace {
  const FileToWrite &file;
  std::string target;
};

Status replaceAll(const std::vector<FileToReplace> &files) {
  std::deque<Replacement> replacements;
  for (const auto &[file, target] : files) {
    struct stat earlier {};
    bool exists = stat(target.c_str(), &earlier) == 0;
    Replacement &replacement =
        replacements.emplace_back(AT_FDCWD, target, folderOf(target) + ".clc-");
    if (file.isDurable)
      replacement.makeDurable();
    if ((exists && access(target.c_str(), W_OK) != 0) ||
        !replacement.write(file.bytes, exists ? earlier.st_mode & ACCESSPERMS : DEFFILEMODE,
                           exists))
      return cannot("write", file.path);
  }
  for (std::size_t i = 0; i < files.size(); ++i)
    if (!replacements[i].commit())
      return cannot("write", files[i].file.path);
  return ok();
}

} // namespace

Result<std::string> readFile(const std::string &path, std::size_t limit) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file)
    return cannot("read", path);
  return readStream(file.get(), path, limit);
}

Result<std::string> readStream(int descriptor, std::string_view name, std::size_t limit) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0)
    return cannot("read", name);
  if (S_ISDIR(status.st_mode))
    return inputError(name, "this is a folder (directory), not a file");
  auto expected = static_cast<std::size_t>(status.st_size);
  if (expected > limit)
    return tooLarge(name, limit);

  // The extra byte lets the last read find the end of a regular file.
  std::string bytes = makeBuffer(expected + 1);
  for (std::size_t size = 0;;) {
    if (size == bytes.size())
      bytes.resize(size + pipeCapacity);
    ssize_t count = read(descriptor, bytes.data() + size, bytes.size() - size);
    if (count < 0 && errno == EINTR)
      continue;
    if (count < 0)
      return cannot("read", name);
    size += count;
    if (size > limit)
      return tooLarge(name, limit);
    if (count == 0) {
      bytes.resize(size);
      return bytes;
    }
  }
}

Status writeStream(int descriptor, std::string_view name, std::string_view bytes) {
  return writeAll(descriptor, bytes) ? ok() : cannot("write", name);
}

Status writeFile(const std::string &path, std::string_view bytes) {
  return writeFiles({{{path, bytes}}});
}

Status writeFileDurably(const std::string &path, std::string_view bytes) {
  return writeFiles({{{path, bytes, /*isDurable=*/true}}});
}

Status writeFiles(std::span<const FileToWrite> files) {
  std::vector<FileToReplace> replacements;
  for (const FileToWrite &file : files) {
    if (auto target = replaceableFile(file.path)) {
      replacements.push_back({file, std::move(*target)});
      continue;
    }
    Descriptor output(open(file.path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
    if (!output || !writeAll(output.get(), file.bytes) || !output.close())
      return cannot("write", file.path);
  }
  InterruptsDeferred whileTemporariesExist;
  return replaceAll(replacements);
}

std::string fingerprintOf(const std::string &path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0)
    return {};
  return fmt::format("{} {} {} {}.{}", status.st_dev, status.st_ino, status.st_size,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

bool isSameFile(const std::string &first, const std::string &second) {
  struct stat a {};
  struct stat b {};
  return stat(first.c_str(), &a) == 0 && stat(second.c_str(), &b) == 0 && S_ISREG(a.st_mode) &&
         a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

std::string stemOf(std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  std::size_t dot = name.rfind('.');
  return std::string(dot == 0 ? name : name.substr(0, dot));
}

std::string describeError(int error) { return std::generic_category().message(error); }

} // namespace clc
