#include "Reflection/Spelling.h"

#include "Reflection/Half.h"

#include <bit>
#include <charconv>
#include <cmath>

namespace clc {
namespace {

template <typename Float>
std::string floatText(Float value) {
  if (std::isnan(value))
    return "nan";
  std::array<char, 32> buffer{};
  std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value).ptr);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

} // namespace

std::string_view spelling(ArgumentKind kind) {
  constexpr std::array words = {"buffer",  "local", "value", "image",
                                "sampler", "pipe",  "queue", "buffer_or_image"};
  return words.at(static_cast<std::size_t>(kind));
}

std::string_view spelling(AddressQualifier qualifier) {
  constexpr std::array words = {"private", "global", "constant", "local"};
  return words.at(static_cast<std::size_t>(qualifier));
}

std::string_view spelling(AccessQualifier qualifier) {
  constexpr std::array words = {"none", "read_only", "write_only", "read_write"};
  return words.at(static_cast<std::size_t>(qualifier));
}

std::string defaultValueText(const SpecConstantInfo &constant) {
  std::uint64_t bits = constant.defaultBits;
  std::string type = constant.type.value_or("ulong");
  if (type == "bool")
    return bits != 0 ? "true" : "false";
  if (type == "half")
    return floatText(halfValue(bits));
  if (type == "float")
    return floatText(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  if (type == "double")
    return floatText(std::bit_cast<double>(bits));
  if (type.starts_with('u') || constant.size == 0 || constant.size > sizeof bits)
    return std::to_string(bits);
  unsigned spareBits = 64 - 8 * constant.size;
  return std::to_string(static_cast<std::int64_t>(bits << spareBits) >> spareBits);
}

std::size_t findOutsideTemplates(std::string_view typeName, char wanted) {
  int depth = 0;
  for (std::size_t i = 0; i < typeName.size(); ++i) {
    depth += (typeName[i] == '<') - (typeName[i] == '>');
    if (typeName[i] == wanted && depth <= 0)
      return i;
  }
  return std::string_view::npos;
}

std::string typeText(const ArgumentInfo &arg) {
  if (arg.typeName)
    return *arg.typeName;
  return arg.baseType.value_or("?") + (isPointer(arg) ? "*" : "");
}

std::string declarationText(const ArgumentInfo &arg) {
  TypeQualifiers qualifiers = arg.typeQualifiers.value_or(TypeQualifiers{});
  std::string words;
  auto addWord = [&](bool wanted, std::string_view word) {
    if (wanted)
      words.append(word) += ' ';
  };
  addWord(isPointer(arg), spelling(arg.addressQualifier));
  addWord(arg.accessQualifier != AccessQualifier::None, spelling(arg.accessQualifier));
  addWord(arg.kind == ArgumentKind::Pipe, "pipe");
  addWord(qualifiers.isConst && arg.addressQualifier != AddressQualifier::Constant, "const");
  addWord(qualifiers.isVolatile, "volatile");

  std::string type = typeText(arg);
  std::string declarator = (qualifiers.isRestrict ? "restrict " : "") + arg.name.value_or("");
  if (type.ends_with('*') || type.ends_with('&')) {
    declarator.insert(declarator.begin(), type.back());
    type.pop_back();
  }
  if (auto bounds = findOutsideTemplates(type, '['); bounds != std::string::npos) {
    declarator = '(' + declarator + ')' + type.substr(bounds);
    type.resize(bounds);
    // The name of a pointer to an array has the qualifiers in it.
    if (type.find("__" + std::string(spelling(arg.addressQualifier))) != std::string::npos)
      words.clear();
  }
  // The qualifiers of a pointee that is itself a pointer follow its star.
  std::string text = (type.ends_with('*') ? type + words : words + type + ' ') + declarator;
  return text.erase(text.find_last_not_of(' ') + 1);
}

} // namespace clc
