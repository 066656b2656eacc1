// Whole-file input and output. Bytes travel in std::string throughout the project.

#ifndef CLC_SUPPORT_FILE_H
#define CLC_SUPPORT_FILE_H

#include "Support/Diagnostics.h"

#include <cstddef>
#include <span>

namespace clc {

/// Reads a file or pipe, and refuses one of more than `limit` bytes.
Result<std::string> readFile(const std::string &path, std::size_t limit);
/// The same for an open descriptor, which diagnostics call `name`.
Result<std::string> readStream(int descriptor, std::string_view name, std::size_t limit);

/// Replaces the file in one step: a failure leaves the earlier contents and no temporary file.
/// A symbolic link, pipe or device is written through.
Status writeFile(const std::string &path, std::string_view bytes);
/// The same for contents that can't be made again: even a power cut leaves the old or the new.
Status writeFileDurably(const std::string &path, std::string_view bytes);
Status writeStream(int descriptor, std::string_view name, std::string_view bytes);

struct FileToWrite {
  std::string path;
  std::string_view bytes;
  bool isDurable = false;
};

/// As writeFile, but replaces none of the files until all are written.
Status writeFiles(std::span<const FileToWrite> files);

/// A text that changes when a file or folder is changed or replaced. Empty if there is none.
std::string fingerprintOf(const std::string &path);

/// Whether both paths lead to one existing regular file.
bool isSameFile(const std::string &first, const std::string &second);

/// "blur" for "kernels/blur.cl".
std::string stemOf(std::string_view path);

/// The system's words for an errno value.
std::string describeError(int error);

} // namespace clc

#endif
