// The form in which both stores keep a value:
//
//   magic (8 bytes) | checksum of the rest (32 hex digits) | key (32 hex digits) | form | value
//
// The form is 'z' for one zstd frame and 'p' for plain bytes. The key is inside, so an entry that
// turns up under another name counts as damaged.

#ifndef CLC_CACHE_ENTRY_H
#define CLC_CACHE_ENTRY_H

#include "Support/Hash.h"

#include <optional>

namespace clc::cache {

/// Part of every key too. Change it with the layout of any stored record.
constexpr std::string_view entryMagic = "clcache5";

enum class Tier { Local, Remote };

/// Returns nothing if the value is too large to keep.
std::optional<std::string> sealEntry(const Digest &key, std::string_view value, Tier tier);

/// Returns nothing unless `entry` is whole and belongs to `key`.
std::optional<std::string> openEntry(const Digest &key, std::string entry);

} // namespace clc::cache

#endif
