// Whole-file input and output. Bytes travel in std::string throughout the project.

#ifndef CLC_SUPPORT_FILE_H
#define CLC_SUPPORT_FILE_H

#include "Support/Diagnostics.h"

#include <cstddef>

namespace clc {

/// Reads a file or pipe, and refuses one of more than `limit` bytes.
Result<std::string> readFile(const std::string &path, std::size_t limit);

/// Replaces the file in one step: a failure leaves the earlier contents and no temporary file.
/// A symbolic link, pipe or device is written through.
Status writeFile(const std::string &path, std::string_view bytes);

} // namespace clc

#endif
