// What a module's own types say about layout, for when it has no description.

#ifndef CLC_SPIRV_REFLECT_TYPES_H
#define CLC_SPIRV_REFLECT_TYPES_H

#include "Reflection/Description.h"
#include "SPIRV/Index.h"

namespace clc::spirv {

/// 32 or 64, for a module with physical addresses.
unsigned addressBitsOf(const Module &module);

/// "image2d_array_t" for such an OpTypeImage; nothing for one that OpenCL C lacks.
std::optional<std::string> imageName(const Instruction &type);

struct Extent {
  std::uint64_t size = 0;
  std::uint64_t alignment = 0; ///< 0 for a type without a size.
};

/// Lays types out by OpenCL C's rules.
class Types {
public:
  Types(const Module &module, const Index &index);

  std::uint64_t addressSize() const { return pointerSize; }
  Extent extent(Id type) const;
  /// A nameless member of that type. An integer has no base type, since SPIR-V gives it no sign.
  MemberDescription describe(Id type) const;
  /// The members for a key that `describe` gave, or nothing for any other key.
  std::optional<MemberDescriptions> layout(const std::string &key) const;

private:
  Extent measure(const Instruction &type) const;
  Extent measureStruct(const Instruction &type, MemberDescriptions *members) const;
  std::optional<std::string> elementName(const Instruction &type) const;
  /// Strips the arrays from a type, and appends their bounds to `bounds`.
  const Instruction &element(Id type, std::string &bounds) const;

  const Index &index;
  std::uint64_t pointerSize;
  std::unordered_map<Id, Extent> extents;
  std::unordered_map<std::string, Id> structs;
};

} // namespace clc::spirv

#endif
