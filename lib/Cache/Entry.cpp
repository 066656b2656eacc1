#include "Cache/Entry.h"

#include "Support/Limits.h"

#include <zstd.h>

#include <memory>

namespace clc::cache {
namespace {

constexpr std::size_t digestSize = 32;
constexpr std::size_t checksumOffset = entryMagic.size();
constexpr std::size_t keyOffset = checksumOffset + digestSize;
constexpr std::size_t formOffset = keyOffset + digestSize;
constexpr std::size_t valueOffset = formOffset + 1;

constexpr char plainForm = 'p';
constexpr char compressedForm = 'z';

/// Such an entry takes one disk block either way, and starting zstd takes longer than writing it.
constexpr std::size_t maxPlainSize = 4096 - valueOffset;

/// Every miss pays for compression, and higher levels gain little on SPIR-V.
constexpr int compressionLevel = 1;

bool appendCompressed(std::string &entry, std::string_view value) {
  std::size_t bound = ZSTD_compressBound(value.size());
  // Left uninitialised, so that the pages which zstd doesn't fill are never touched.
  auto frame = std::make_unique_for_overwrite<char[]>(bound);
  std::size_t size =
      ZSTD_compress(frame.get(), bound, value.data(), value.size(), compressionLevel);
  if (ZSTD_isError(size))
    return false;
  entry.append(frame.get(), size);
  return true;
}

std::optional<std::string> decompress(std::string_view frame) {
  // The codes for an unknown size and for an error are above the limit too.
  unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > limits::cacheEntrySize)
    return std::nullopt;
  std::string value(size, '\0');
  if (ZSTD_decompress(value.data(), value.size(), frame.data(), frame.size()) != size)
    return std::nullopt;
  return value;
}

} // namespace

std::optional<std::string> sealEntry(const Digest &key, std::string_view value) {
  bool isPlain = value.size() <= maxPlainSize;
  std::string entry = std::string(entryMagic).append(digestSize, '0') + key.hex() +
                      (isPlain ? plainForm : compressedForm);
  if (isPlain)
    entry += value;
  else if (value.size() > limits::cacheEntrySize || !appendCompressed(entry, value))
    return std::nullopt;
  entry.replace(checksumOffset, digestSize,
                hashBytes(std::string_view(entry).substr(keyOffset)).hex());
  return entry;
}

std::optional<std::string> openEntry(const Digest &key, std::string_view entry) {
  if (entry.size() < valueOffset || !entry.starts_with(entryMagic) ||
      entry.substr(keyOffset, digestSize) != key.hex() ||
      entry.substr(checksumOffset, digestSize) != hashBytes(entry.substr(keyOffset)).hex())
    return std::nullopt;
  std::string_view value = entry.substr(valueOffset);
  return entry[formOffset] == plainForm ? std::string(value) : decompress(value);
}

} // namespace clc::cache
