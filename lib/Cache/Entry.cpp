#include "Cache/Entry.h"

#include "Support/Buffer.h"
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
constexpr std::size_t smallSize = 4096 - valueOffset;
/// Unpacking such a value would take a third of a local hit's time.
constexpr std::size_t hugeSize = 4 * limits::mebibyte;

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
  std::string value = makeBuffer(size);
  if (ZSTD_decompress(value.data(), value.size(), frame.data(), frame.size()) != size)
    return std::nullopt;
  return value;
}

} // namespace

std::optional<std::string> sealEntry(const Digest &key, std::string_view value, Tier tier) {
  if (value.size() > limits::cacheEntrySize - valueOffset)
    return std::nullopt;
  bool isPlain = value.size() <= smallSize || (tier == Tier::Local && value.size() >= hugeSize);
  std::string entry = std::string(entryMagic).append(digestSize, '0') + key.hex() +
                      (isPlain ? plainForm : compressedForm);
  if (isPlain)
    entry += value;
  else if (!appendCompressed(entry, value))
    return std::nullopt;
  entry.replace(checksumOffset, digestSize,
                hashBytes(std::string_view(entry).substr(keyOffset)).hex());
  return entry;
}

std::optional<std::string> openEntry(const Digest &key, std::string entry) {
  std::string_view bytes = entry;
  if (bytes.size() < valueOffset || !bytes.starts_with(entryMagic) ||
      bytes.substr(keyOffset, digestSize) != key.hex() ||
      bytes.substr(checksumOffset, digestSize) != hashBytes(bytes.substr(keyOffset)).hex())
    return std::nullopt;
  if (bytes[formOffset] != plainForm)
    return decompress(bytes.substr(valueOffset));
  entry.erase(0, valueOffset);
  return entry;
}

} // namespace clc::cache
