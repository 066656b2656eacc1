#include "Support/Text.h"

#include "Support/File.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <charconv>
#include <numeric>

namespace clc {
namespace {

using namespace std::string_view_literals;

/// Byte-order marks with iconv's names; the longer of two that start alike comes first.
constexpr std::pair<std::string_view, const char *> wideEncodings[] = {
    {"\xff\xfe\0\0"sv, "UTF-32LE"},
    {"\0\0\xfe\xff"sv, "UTF-32BE"},
    {"\xff\xfe", "UTF-16LE"},
    {"\xfe\xff", "UTF-16BE"}};

Result<std::string> toUtf8(std::string_view name, std::string bytes, const char *encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    return inputError(name, fmt::format("this system cannot convert {}; save as UTF-8", encoding));
  std::string text(bytes.size() / 2 * 3, '\0');
  char *in = bytes.data();
  char *out = text.data();
  std::size_t inLeft = bytes.size();
  std::size_t outLeft = text.size();
  iconv(converter, &in, &inLeft, &out, &outLeft);
  iconv_close(converter);
  std::size_t converted = bytes.size() - inLeft;
  if (bytes.find_first_not_of('\0', converted) != std::string::npos)
    return inputError(name,
                      fmt::format("the text is not valid {} at byte {}", encoding, converted));
  text.resize(text.size() - outLeft);
  return text;
}

/// How many characters must be inserted, removed or replaced to make one word of the other.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j)
      diagonal = std::exchange(
          row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1] ? 1 : 0)}));
  }
  return row.back();
}

} // namespace

Result<std::string> decodeText(std::string_view name, std::string bytes) {
  const auto *wide = std::ranges::find_if(
      wideEncodings, [&](const auto &encoding) { return bytes.starts_with(encoding.first); });
  if (wide != std::end(wideEncodings)) {
    Result<std::string> text = toUtf8(name, std::move(bytes), wide->second);
    if (!text)
      return text;
    bytes = std::move(*text);
  }
  constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
  if (bytes.starts_with(byteOrderMark))
    bytes.erase(0, byteOrderMark.size());
  bytes.resize(bytes.find_last_not_of('\0') + 1);
  if (bytes.size() > 2 && (bytes[0] == '\0') != (bytes[1] == '\0'))
    return inputError(name, "this is a binary file, or UTF-16 without a byte-order mark; save "
                            "text as UTF-8");
  return bytes;
}

Result<std::string> readTextFile(const std::string &path, std::size_t limit) {
  Result<std::string> bytes = readFile(path, limit);
  if (!bytes)
    return bytes;
  return decodeText(path, std::move(*bytes));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != text.npos;) {
    pieces.push_back(text.substr(start, text.find_first_of(separators, start) - start));
    start += pieces.back().size();
  }
  return pieces;
}

std::string join(const std::vector<std::string> &pieces, std::string_view separator) {
  std::string text;
  for (const std::string &piece : pieces)
    text.append(&piece == pieces.data() ? ""sv : separator).append(piece);
  return text;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n\f\v";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

bool isIdentifier(std::string_view name) {
  constexpr std::string_view allowed =
      "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  return !name.empty() && name.find_first_not_of(allowed) == name.npos && name.front() > '9';
}

std::optional<std::uint64_t> parseUnsigned(std::string_view text) {
  std::uint64_t value = 0;
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size())
    return std::nullopt;
  return value;
}

std::string didYouMean(std::string_view word, const std::vector<std::string_view> &candidates) {
  std::string_view nearest;
  std::size_t bound = word.size() / 3 + 2;
  for (std::string_view candidate : candidates) {
    bool isAbbreviation = word.size() > 4 && candidate.starts_with(word);
    std::size_t distance = editDistance(word, candidate);
    if (isAbbreviation)
      distance = std::min<std::size_t>(distance, 2);
    if (distance < bound && distance < word.size() - word.starts_with('-')) {
      bound = distance;
      nearest = candidate;
    }
  }
  return nearest.empty() ? "" : fmt::format("; did you mean '{}'?", nearest);
}

} // namespace clc
