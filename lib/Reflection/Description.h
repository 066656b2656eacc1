// The OpStrings in which a module carries what only the AST knows. Each is keyed by a name or by
// its contents, so linking only has to join them and drop repeats.
//
//   kernel_arg_type.KERNEL.TYPE,TYPE,         the translator's convention, which Mesa reads
//   kernel_arg_type_qual.KERNEL.WORDS,WORDS,
//   clc.kernel.KERNEL.PART.ATTRIBUTES|VEC_TYPE_HINT;MEMBER;MEMBER;
//   clc.type.HASH.PART.MEMBER;MEMBER;         a struct or union
//   clc.spec_constant.ID.TYPE.NAME
//
// MEMBER is NAME|TYPE|BASE_TYPE|OFFSET|SIZE|ALIGNMENT|HASH. A backslash escapes the next character,
// and a reader ignores cells after those that it knows. A long text is cut into parts, numbered
// from 0. Structs refer to each other by hash, so the strings grow with the source however often a
// struct is nested.

#ifndef CLC_REFLECTION_DESCRIPTION_H
#define CLC_REFLECTION_DESCRIPTION_H

#include "clc-tools/reflection.hpp"

#include <set>
#include <string_view>

namespace clc {

/// A member of a struct, or a kernel's argument. For an argument that is a pointer, all but the
/// two names describe the pointee.
struct MemberDescription {
  std::optional<std::string> name;
  std::optional<std::string> typeName;
  std::optional<std::string> baseType;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t alignment = 0; ///< 0 for a type without a size.
  std::string layout;          ///< The key of its own members; empty if it has none.
};

using MemberDescriptions = std::vector<MemberDescription>;

struct KernelDescription {
  std::string attributes;
  std::string vecTypeHint;
  MemberDescriptions args;
};

struct SpecConstantDescription {
  std::uint32_t id = 0;
  std::string type;
  std::string name; ///< May be empty.
};

/// Returns nothing unless `text` is a clc.spec_constant string.
std::optional<SpecConstantDescription> parseSpecConstantString(std::string_view text);

class DescriptionWriter {
public:
  void addKernel(std::string_view name, const KernelDescription &kernel,
                 const std::vector<TypeQualifiers> &qualifiers);
  /// Returns the key by which a member refers to this layout.
  std::string addLayout(const MemberDescriptions &members);
  void addSpecConstant(const SpecConstantDescription &constant);

  /// Sorted, each once, and short enough for an OpString.
  std::vector<std::string> strings() const { return {written.begin(), written.end()}; }

private:
  void addInParts(const std::string &prefix, std::string_view text);

  std::set<std::string> written;
};

/// Each look-up returns nothing where the strings are missing or malformed.
class DescriptionReader {
public:
  explicit DescriptionReader(std::vector<std::string> moduleStrings);

  std::optional<KernelDescription> kernel(std::string_view name) const;
  std::optional<MemberDescriptions> layout(std::string_view key) const;
  std::optional<std::vector<std::string>> typeNames(std::string_view kernel) const;
  std::optional<std::vector<TypeQualifiers>> typeQualifiers(std::string_view kernel) const;
  /// Of several descriptions of one id, that with a name.
  std::optional<SpecConstantDescription> specConstant(std::uint32_t id) const;

private:
  std::optional<std::string_view> textAfter(std::string_view prefix) const;
  std::optional<std::string> joinParts(const std::string &prefix) const;

  std::vector<std::string> sorted;
};

} // namespace clc

#endif
