#include "Cache/Entry.h"

#include "Support/Limits.h"

#include <zstd.h>

namespace clc::cache {
namespace {

constexpr std::size_t digestSize = 32;
constexpr std::size_t checksumOffset = entryMagic.size();
constexpr std::size_t keyOffset = checksumOffset + digestSize;
constexpr std::size_t frameOffset = keyOffset + digestSize;

/// Every miss pays for compression, and higher levels gain little on SPIR-V.
constexpr int compressionLevel = 1;

} // namespace

std::optional<std::string> sealEntry(const Digest &key, std::string_view value) {
  if (value.size() > limits::cacheEntrySize)
    return std::nullopt;
  std::string entry(frameOffset + ZSTD_compressBound(value.size()), '\0');
  std::size_t frameSize = ZSTD_compress(&entry[frameOffset], entry.size() - frameOffset,
                                        value.data(), value.size(), compressionLevel);
  if (ZSTD_isError(frameSize))
    return std::nullopt;
  entry.resize(frameOffset + frameSize);
  entry.replace(0, entryMagic.size(), entryMagic);
  entry.replace(keyOffset, digestSize, key.hex());
  entry.replace(checksumOffset, digestSize,
                hashBytes(std::string_view(entry).substr(keyOffset)).hex());
  return entry;
}

std::optional<std::string> openEntry(const Digest &key, std::string_view entry) {
  if (entry.size() < frameOffset || !entry.starts_with(entryMagic) ||
      entry.substr(keyOffset, digestSize) != key.hex() ||
      entry.substr(checksumOffset, digestSize) != hashBytes(entry.substr(keyOffset)).hex())
    return std::nullopt;
  std::string_view frame = entry.substr(frameOffset);
  // The codes for an unknown size and for an error are above the limit too.
  unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > limits::cacheEntrySize)
    return std::nullopt;
  std::string value(size, '\0');
  if (ZSTD_decompress(value.data(), value.size(), frame.data(), frame.size()) != size)
    return std::nullopt;
  return value;
}

} // namespace clc::cache
