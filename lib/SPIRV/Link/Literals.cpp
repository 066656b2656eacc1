#include "SPIRV/Link/Literals.h"

#include "Reflection/Half.h"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <limits>

namespace clc::spirv {
namespace {

using enum spv::Op;

bool consume(std::string_view &text, std::string_view prefix) {
  if (!text.starts_with(prefix))
    return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Removes the sign, and returns whether it was a minus.
bool consumeSign(std::string_view &text) { return !consume(text, "+") && consume(text, "-"); }

bool consumeHexPrefix(std::string_view &text) { return consume(text, "0x") || consume(text, "0X"); }

template <typename Number, typename Format>
std::optional<Number> parseWhole(std::string_view text, Format format) {
  Number value{};
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, format);
  if (error != std::errc{} || end != text.data() + text.size() || text.starts_with('-'))
    return std::nullopt;
  return value;
}

std::uint64_t largestMagnitude(ScalarType type, Sign sign, bool isNegative) {
  if (isNegative)
    return sign == Sign::Unsigned ? 0 : type.mask() / 2 + 1;
  return sign == Sign::Signed ? type.mask() / 2 : type.mask();
}

std::optional<std::uint64_t> parseInteger(std::string_view text, ScalarType type, Sign sign) {
  bool isNegative = consumeSign(text);
  text = text.substr(0, text.find_last_not_of("uUlL") + 1);
  // A leading zero does not make it octal: on a command line it is more often padding.
  int base = consumeHexPrefix(text) ? 16 : 10;
  std::optional<std::uint64_t> magnitude = parseWhole<std::uint64_t>(text, base);
  if (!magnitude || *magnitude > largestMagnitude(type, sign, isNegative))
    return std::nullopt;
  return (isNegative ? -*magnitude : *magnitude) & type.mask();
}

std::optional<std::uint64_t> parseFloat(std::string_view text, ScalarType type) {
  bool isNegative = consumeSign(text);
  bool isHex = consumeHexPrefix(text);
  bool mayHaveSuffix = isHex ? text.find_first_of("pP") != std::string_view::npos : text != "inf";
  if (mayHaveSuffix && !text.empty() && text.find_last_of("fFhH") == text.size() - 1)
    text.remove_suffix(1);

  auto format = isHex ? std::chars_format::hex : std::chars_format::general;
  std::optional<std::uint64_t> bits;
  if (type.width == 32) {
    if (std::optional<float> value = parseWhole<float>(text, format))
      bits = std::bit_cast<std::uint32_t>(*value);
  } else if (std::optional<double> value = parseWhole<double>(text, format)) {
    bits = type.width == 16 ? halfBits(*value) : std::bit_cast<std::uint64_t>(*value);
  }
  if (bits && isNegative)
    *bits |= std::uint64_t{1} << (type.width - 1);
  return bits;
}

} // namespace

std::optional<std::uint64_t> parseScalar(std::string_view text, ScalarType type, Sign sign) {
  if (type.kind == OpTypeFloat)
    return parseFloat(text, type);
  if (type.kind == OpTypeBool && (text == "true" || text == "false"))
    return text == "true";
  return parseInteger(text, type, type.kind == OpTypeBool ? Sign::Unsigned : sign);
}

std::optional<std::uint64_t> parseConstantId(std::string_view key) {
  return parseInteger(key, {OpTypeInt, 32}, Sign::Unsigned);
}

std::string describeRange(ScalarType type, Sign sign) {
  if (type.kind == OpTypeBool)
    return "true, false, 1 or 0";
  if (type.kind == OpTypeInt)
    return fmt::format("an integer from {}{} to {}", sign == Sign::Unsigned ? "" : "-",
                       largestMagnitude(type, sign, true), largestMagnitude(type, sign, false));
  double largest = type.width == 16   ? largestHalf
                   : type.width == 32 ? std::numeric_limits<float>::max()
                                      : std::numeric_limits<double>::max();
  return fmt::format("a number of magnitude up to {:g} that does not round to 0", largest);
}

} // namespace clc::spirv
