#include "Reflection/Description.h"

#include "Reflection/Spelling.h"
#include "Support/Hash.h"

#include <algorithm>
#include <charconv>
#include <span>

namespace clc {
namespace {

constexpr std::string_view typeNamesTag = "kernel_arg_type.";
constexpr std::string_view qualifiersTag = "kernel_arg_type_qual.";
constexpr std::string_view kernelTag = "clc.kernel.";
constexpr std::string_view layoutTag = "clc.type.";
constexpr std::string_view specConstantTag = "clc.spec_constant.";

/// SPIR-V's limit on a literal string, which every consumer must take.
constexpr std::size_t longestString = 65535;
constexpr std::size_t longestPart = 32768;
constexpr std::size_t hashDigits = 16;

using Row = std::vector<std::string>;

std::string prefixFor(std::string_view tag, std::string_view key) {
  return std::string(tag).append(key) + '.';
}

template <typename Number>
bool parseNumber(std::string_view text, Number &value) {
  auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end();
}

void appendRow(std::string &text, std::initializer_list<std::string_view> cells) {
  for (std::string_view cell : cells) {
    for (char c : cell) {
      if (c == '|' || c == ';' || c == '\\')
        text += '\\';
      text += c;
    }
    text += '|';
  }
  text.back() = ';';
}

std::vector<Row> parseRows(std::string_view text) {
  std::vector<Row> rows;
  Row row;
  std::string cell;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '|' || text[i] == ';') {
      row.push_back(std::move(cell));
      cell.clear();
      if (text[i] == ';') {
        rows.push_back(row);
        row.clear();
      }
    } else {
      if (text[i] == '\\' && i + 1 < text.size())
        ++i;
      cell += text[i];
    }
  }
  return rows;
}

void appendMembers(std::string &text, const MemberDescriptions &members) {
  for (const MemberDescription &member : members)
    appendRow(text, {member.name.value_or(""), member.typeName.value_or(""),
                     member.baseType.value_or(""), std::to_string(member.offset),
                     std::to_string(member.size), std::to_string(member.alignment), member.layout});
}

std::optional<MemberDescriptions> parseMembers(std::span<const Row> rows) {
  MemberDescriptions members;
  members.reserve(rows.size());
  for (const Row &row : rows) {
    MemberDescription &member = members.emplace_back();
    if (row.size() < 7 || !parseNumber(row[3], member.offset) ||
        !parseNumber(row[4], member.size) || !parseNumber(row[5], member.alignment))
      return std::nullopt;
    member.name = row[0];
    member.typeName = row[1];
    if (!row[2].empty())
      member.baseType = row[2];
    member.layout = row[6];
  }
  return members;
}

/// Each item ends in a comma; one between angle brackets belongs to a template.
std::vector<std::string> parseList(std::string_view text) {
  std::vector<std::string> items;
  for (std::size_t end = 0; (end = findOutsideTemplates(text, ',')) != std::string_view::npos;) {
    items.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  return items;
}

/// In Clang's order.
std::string qualifierWords(const TypeQualifiers &qualifiers) {
  std::string words = qualifiers.isRestrict ? "restrict" : "";
  for (auto [member, word] : typeQualifierWords)
    if (qualifiers.*member && member != &TypeQualifiers::isRestrict)
      words.append(words.empty() ? "" : " ").append(word);
  return words;
}

} // namespace

std::optional<SpecConstantDescription> parseSpecConstantString(std::string_view text) {
  if (!text.starts_with(specConstantTag))
    return std::nullopt;
  text.remove_prefix(specConstantTag.size());
  std::size_t idEnd = text.find('.');
  std::size_t typeEnd = text.find('.', idEnd + 1);
  SpecConstantDescription constant;
  if (typeEnd == std::string_view::npos || !parseNumber(text.substr(0, idEnd), constant.id))
    return std::nullopt;
  constant.type = text.substr(idEnd + 1, typeEnd - idEnd - 1);
  constant.name = text.substr(typeEnd + 1);
  return constant;
}

void DescriptionWriter::addKernel(std::string_view name, const KernelDescription &kernel,
                                  const std::vector<TypeQualifiers> &qualifiers) {
  std::string typeList = prefixFor(typeNamesTag, name);
  for (const MemberDescription &arg : kernel.args)
    typeList += arg.typeName.value_or("") + ',';
  std::string qualifierList = prefixFor(qualifiersTag, name);
  for (const TypeQualifiers &each : qualifiers)
    qualifierList += qualifierWords(each) + ',';
  for (const std::string &list : {typeList, qualifierList})
    if (list.size() <= longestString)
      written.insert(list);

  std::string text;
  appendRow(text, {kernel.attributes, kernel.vecTypeHint});
  appendMembers(text, kernel.args);
  addInParts(prefixFor(kernelTag, name), text);
}

std::string DescriptionWriter::addLayout(const MemberDescriptions &members) {
  std::string text;
  appendMembers(text, members);
  std::string key = hashBytes(text).hex().substr(0, hashDigits);
  addInParts(prefixFor(layoutTag, key), text);
  return key;
}

void DescriptionWriter::addSpecConstant(const SpecConstantDescription &constant) {
  std::string text = prefixFor(specConstantTag, std::to_string(constant.id)) + constant.type + '.';
  if (text.size() + constant.name.size() <= longestString)
    text += constant.name;
  written.insert(std::move(text));
}

void DescriptionWriter::addInParts(const std::string &prefix, std::string_view text) {
  if (prefix.size() > longestPart / 2)
    return;
  for (unsigned part = 0; part == 0 || !text.empty(); ++part) {
    std::size_t length = std::min(text.size(), longestPart);
    // A part is valid UTF-8 by itself.
    while (length < text.size() && length < longestPart + 3 && (text[length] & 0xc0) == 0x80)
      ++length;
    written.insert(prefixFor(prefix, std::to_string(part)).append(text.substr(0, length)));
    text.remove_prefix(length);
  }
}

DescriptionReader::DescriptionReader(std::vector<std::string> moduleStrings)
    : sorted(std::move(moduleStrings)) {
  std::ranges::sort(sorted);
}

std::optional<KernelDescription> DescriptionReader::kernel(std::string_view name) const {
  std::vector<Row> rows = parseRows(joinParts(prefixFor(kernelTag, name)).value_or(""));
  if (rows.empty() || rows[0].size() < 2)
    return std::nullopt;
  auto args = parseMembers(std::span(rows).subspan(1));
  if (!args)
    return std::nullopt;
  return KernelDescription{rows[0][0], rows[0][1], std::move(*args)};
}

std::optional<MemberDescriptions> DescriptionReader::layout(std::string_view key) const {
  auto text = joinParts(prefixFor(layoutTag, key));
  return text ? parseMembers(parseRows(*text)) : std::nullopt;
}

std::optional<std::vector<std::string>>
DescriptionReader::typeNames(std::string_view kernel) const {
  auto text = textAfter(prefixFor(typeNamesTag, kernel));
  return text ? std::optional(parseList(*text)) : std::nullopt;
}

std::optional<std::vector<TypeQualifiers>>
DescriptionReader::typeQualifiers(std::string_view kernel) const {
  auto text = textAfter(prefixFor(qualifiersTag, kernel));
  if (!text)
    return std::nullopt;
  std::vector<TypeQualifiers> all;
  for (const std::string &words : parseList(*text)) {
    TypeQualifiers &qualifiers = all.emplace_back();
    for (auto [member, word] : typeQualifierWords)
      qualifiers.*member = words.find(word) != std::string::npos;
  }
  return all;
}

std::optional<SpecConstantDescription> DescriptionReader::specConstant(std::uint32_t id) const {
  std::string prefix = prefixFor(specConstantTag, std::to_string(id));
  std::optional<SpecConstantDescription> best;
  for (auto at = std::ranges::lower_bound(sorted, prefix);
       at != sorted.end() && at->starts_with(prefix) && (!best || best->name.empty()); ++at)
    if (auto constant = parseSpecConstantString(*at))
      best = std::move(constant);
  return best;
}

std::optional<std::string_view> DescriptionReader::textAfter(std::string_view prefix) const {
  auto found = std::ranges::lower_bound(sorted, prefix, std::less<>());
  if (found == sorted.end() || !found->starts_with(prefix))
    return std::nullopt;
  return std::string_view(*found).substr(prefix.size());
}

std::optional<std::string> DescriptionReader::joinParts(const std::string &prefix) const {
  std::string text;
  unsigned parts = 0;
  for (; auto part = textAfter(prefixFor(prefix, std::to_string(parts))); ++parts)
    text += *part;
  return parts > 0 ? std::optional(std::move(text)) : std::nullopt;
}

} // namespace clc
