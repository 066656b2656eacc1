// Text as editors save it.

#ifndef CLC_SUPPORT_TEXT_H
#define CLC_SUPPORT_TEXT_H

#include "Support/Diagnostics.h"
#include "Support/Limits.h"

#include <cstdint>

namespace clc {

/// Returns the text of the file `name` without byte-order mark or trailing NULs. UTF-16 or
/// UTF-32 with a mark becomes UTF-8; other bytes stay as they are.
Result<std::string> decodeText(std::string_view name, std::string bytes);

/// Reads and decodes a file of at most `limit` bytes.
Result<std::string> readTextFile(const std::string &path, std::size_t limit = limits::sourceSize);

/// The pieces between any of the separators, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string> &pieces, std::string_view separator);
/// Without white space at either end.
std::string_view trim(std::string_view text);

/// Whether it is a C identifier in ASCII.
bool isIdentifier(std::string_view name);

/// Returns nothing unless the whole text is a decimal number.
std::optional<std::uint64_t> parseUnsigned(std::string_view text);

/// Returns "; did you mean 'X'?" for the candidate nearest to `word`, or "" if none is near.
std::string didYouMean(std::string_view word, const std::vector<std::string_view> &candidates);

} // namespace clc

#endif
