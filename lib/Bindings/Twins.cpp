#include "Bindings/Twins.h"

#include "Reflection/Spelling.h"
#include "Support/Align.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace clc::bindings {

struct Twins::Member {
  HostType element;
  std::string bounds;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::string name;
};

namespace {

/// The most that every host compiler takes.
constexpr std::uint64_t largestAlignment = 8192;

struct Shape {
  std::string_view element;
  std::string bounds; ///< Written afresh from the numbers.
  std::uint64_t count = 1;
};

/// Takes "uint[4][2]" apart.
std::optional<Shape> parseShape(std::string_view baseType) {
  Shape shape{baseType.substr(0, baseType.find('['))};
  for (baseType.remove_prefix(shape.element.size()); !baseType.empty();) {
    std::uint32_t bound = 0;
    const char *end = std::from_chars(baseType.begin() + 1, baseType.end(), bound).ptr;
    shape.count *= bound;
    if (end == baseType.end() || shape.count == 0 || shape.count > largestHostSize)
      return std::nullopt;
    shape.bounds += fmt::format("[{}]", bound);
    baseType.remove_prefix(end + 1 - baseType.begin());
  }
  return shape;
}

/// "Params" for "struct Params*"; empty for a struct that has no name.
std::string_view recordName(std::string_view typeName) {
  if (findOutsideTemplates(typeName, '(') != std::string_view::npos)
    return "";
  for (std::string_view keyword : {"const ", "volatile ", "__global ", "__constant ", "__local ",
                                   "struct ", "union ", "class "})
    if (typeName.starts_with(keyword))
      typeName.remove_prefix(keyword.size());
  typeName = typeName.substr(0, findOutsideTemplates(typeName, '['));
  return typeName.substr(0, typeName.find_last_not_of("*&>] ") + 1);
}

/// A typedef may ask for an alignment that the size is no multiple of, which no struct can have.
std::uint64_t usableAlignment(std::uint64_t size, std::uint64_t alignment) {
  std::uint64_t limits = size | alignment | largestAlignment;
  return std::uint64_t{1} << std::countr_zero(limits);
}

struct PlacedField {
  const FieldInfo *field;
  std::uint64_t offset; ///< From the start of the outermost struct.
};

/// C++ may put a member in the padding at the end of a base class, where the twin of that class
/// would cover it. Such a class is replaced by its members. `next` is where the next member starts.
void placeFields(const std::vector<FieldInfo> &fields, std::uint64_t start, std::uint64_t next,
                 std::vector<PlacedField> &placed) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const FieldInfo &field = fields[i];
    std::uint64_t offset = start + field.offset;
    std::uint64_t limit = i + 1 < fields.size() ? start + fields[i + 1].offset : next;
    bool isBaseClass = field.name == "" && field.baseType == "struct" && field.fields;
    if (isBaseClass && offset < limit && limit < offset + field.size)
      placeFields(*field.fields, offset, limit, placed);
    else
      placed.push_back({&field, offset});
  }
}

/// Declares members at given offsets. It prefers alignas to a padding member, which would get in
/// the way of initialiser lists.
class BodyWriter {
public:
  BodyWriter(Scope &names, std::uint64_t alignment, bool isPacked)
      : names(names), recordAlignment(alignment), isPacked(isPacked) {}

  void add(const HostType &element, const std::string &declarator, std::uint64_t offset,
           std::uint64_t size) {
    std::uint64_t natural = isPacked ? 1 : element.alignment;
    std::uint64_t alignment = natural;
    while (!isPacked && alignment < recordAlignment && alignUp(end, alignment) < offset)
      alignment *= 2;
    if (offset > 0 && alignUp(end, alignment) != offset) {
      pad(offset - end);
      alignment = natural;
    }
    // A 32-bit host may align a 64-bit scalar to 4 bytes, and MSVC's vectors have no alignment.
    bool isStated =
        alignment != natural || (!element.isRecord && natural > (element.isScalar ? 4 : 1));
    text += fmt::format("  {}{} {};\n", isStated ? fmt::format("alignas({}) ", alignment) : "",
                        element.spelling, declarator);
    end = std::max(end, offset + size);
  }

  std::string finish(std::uint64_t size, bool isUnion) {
    if (alignUp(end, recordAlignment) != size)
      pad(isUnion ? size : size - end);
    return text;
  }

private:
  void pad(std::uint64_t size) {
    text += fmt::format("  unsigned char {}[{}];\n", names.add("padding"), size);
  }

  Scope &names;
  std::uint64_t recordAlignment;
  bool isPacked;
  std::uint64_t end = 0;
  std::string text;
};

} // namespace

std::optional<HostType> builtinTwin(std::string_view baseType) {
  struct Scalar {
    std::string_view name;
    const char *host;
    std::uint64_t size;
  };
  constexpr std::array<Scalar, 12> scalars = {{{"bool", "bool", 1},
                                               {"char", "std::int8_t", 1},
                                               {"uchar", "std::uint8_t", 1},
                                               {"short", "std::int16_t", 2},
                                               {"ushort", "std::uint16_t", 2},
                                               {"int", "std::int32_t", 4},
                                               {"uint", "std::uint32_t", 4},
                                               {"long", "std::int64_t", 8},
                                               {"ulong", "std::uint64_t", 8},
                                               {"half", "::cl_half", 2},
                                               {"float", "float", 4},
                                               {"double", "double", 8}}};
  for (auto [name, host, size] : scalars) {
    if (baseType == name)
      return HostType{host, size, size, true};
    if (!baseType.starts_with(name) || name == "bool")
      continue;
    for (unsigned count : {2, 3, 4, 8, 16})
      if (baseType.substr(name.size()) == std::to_string(count))
        return HostType{fmt::format("::cl_{}{}", name, count), size * std::bit_ceil(count),
                        size * std::bit_ceil(count)};
  }
  return std::nullopt;
}

std::optional<HostType> Twins::twinOf(const DeviceType &type, const std::string &owner,
                                      std::string_view module) {
  auto shape = type.baseType ? parseShape(*type.baseType) : std::nullopt;
  if (!shape || type.size == 0 || type.size > largestHostSize || type.size % shape->count != 0)
    return std::nullopt;
  DeviceType element = type;
  element.size /= shape->count;
  if (type.fields && (shape->element == "struct" || shape->element == "union"))
    return recordTwin(element, shape->element == "union", owner, module);
  auto builtin = builtinTwin(shape->element != "pointer" ? shape->element
                             : element.size == 4         ? "uint"
                                                         : "ulong");
  return builtin && builtin->size == element.size ? builtin : std::nullopt;
}

Twins::Member Twins::memberFor(const FieldInfo &field, const std::string &owner,
                               std::string_view module) {
  Member member{.size = field.size};
  DeviceType type{field.typeName, field.baseType, field.fields, field.size, field.alignment};
  if (auto twin = twinOf(type, owner, module)) {
    member.element = elementOfField[&field] = *twin;
    member.bounds = parseShape(*field.baseType)->bounds;
  } else if (field.size == field.alignment && field.size <= 8 && std::has_single_bit(field.size)) {
    member.element = {fmt::format("std::uint{}_t", 8 * field.size), field.size, field.size, true};
  } else {
    member.element = {"unsigned char", 1, 1};
    member.bounds = fmt::format("[{}]", field.size);
  }
  return member;
}

std::vector<Twins::Member> Twins::membersOf(const DeviceType &type, bool isUnion, Scope &names,
                                            const std::string &label, std::string_view module) {
  std::vector<PlacedField> placed;
  placeFields(*type.fields, 0, type.size, placed);
  std::vector<Member> members;
  for (std::size_t i = 0; i < placed.size(); ++i) {
    auto [field, offset] = placed[i];
    std::uint64_t taken =
        isUnion || members.empty() ? 0 : members.back().offset + members.back().size;
    std::uint64_t latest = isUnion ? 0 : type.size - field->size;
    if (field->size == 0 || field->size > type.size || offset > latest ||
        offset + field->size <= taken)
      continue;
    bool isNamed = field->name && !field->name->empty();
    std::string name = names.add(isNamed ? *field->name : fmt::format("field{}", i));
    // Bit-fields share bytes. Each gets those that no earlier one has.
    Member &member = members.emplace_back(
        offset < taken ? memberFor({.size = offset + field->size - taken, .alignment = 0}, {}, {})
                       : memberFor(*field, joined(label, name), module));
    member.offset = std::max(offset, taken);
    member.name = std::move(name);
  }
  return members;
}

HostType Twins::recordTwin(const DeviceType &type, bool isUnion, const std::string &owner,
                           std::string_view module) {
  std::string label(type.typeName ? recordName(*type.typeName) : "");
  if (label.empty())
    label = owner;
  std::uint64_t alignment = usableAlignment(type.size, type.alignment);

  Scope memberNames(macroLike);
  std::vector<Member> members = membersOf(type, isUnion, memberNames, label, module);
  bool isPacked = std::ranges::any_of(members, [&](const Member &member) {
    return member.element.alignment > alignment || member.offset % member.element.alignment != 0;
  });
  BodyWriter writer(memberNames, alignment, isPacked);
  for (const Member &member : members)
    writer.add(member.element, member.name + member.bounds, member.offset, member.size);
  std::string body = writer.finish(type.size, isUnion);

  // With its keyword, the twin's name is not hidden by a member or parameter of the same name.
  std::string_view keyword = isUnion ? "union" : "struct";
  std::string head = fmt::format("{} alignas({})", keyword, alignment);
  std::string &name = nameOfDefinition[fmt::format("{} {} {} {}", head, isPacked, label, body)];
  if (name.empty()) {
    name = scope.add(scope.contains(label) ? joined(label, module) : label);
    text += fmt::format("\n{}{} {} {{\n{}}};\n{}", isPacked ? "#pragma pack(push, 1)\n" : "", head,
                        name, body, isPacked ? "#pragma pack(pop)\n" : "");
    text += fmt::format("static_assert(sizeof({0}) == {1} && alignof({0}) == {2});\n", name,
                        type.size, alignment);
    for (const Member &member : members)
      text +=
          fmt::format("static_assert(offsetof({0}, {1}) == {2} && sizeof({0}{{}}.{1}) == {3});\n",
                      name, member.name, member.offset, member.size);
    Record record{fmt::format("{} {}", keyword, name), label, type.size};
    addFields(*type.fields, 0, record);
    defined.push_back(std::move(record));
  }
  return {fmt::format("{} {}", keyword, name), type.size, alignment, false, true};
}

/// The members of an anonymous member or a base class count as the struct's own. A bit-field has no
/// offset in C++, and so is left out.
void Twins::addFields(const std::vector<FieldInfo> &fields, std::uint64_t start, Record &record) {
  for (const FieldInfo &field : fields) {
    if (field.name == "" && field.fields)
      addFields(*field.fields, start + field.offset, record);
    if (!field.name || !isSpellable(*field.name) || !field.baseType || field.size == 0)
      continue;
    if (mayBeMacro(*field.name))
      macroLike.insert(*field.name);
    Field &added = record.fields.emplace_back(Field{
        *field.name, field.typeName.value_or(*field.baseType), start + field.offset, field.size});
    if (auto known = elementOfField.find(&field); known != elementOfField.end())
      added.element = known->second;
  }
}

} // namespace clc::bindings
