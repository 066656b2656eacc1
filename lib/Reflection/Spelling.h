// The words for the records' values, as OpenCL C and the JSON spell them.

#ifndef CLC_REFLECTION_SPELLING_H
#define CLC_REFLECTION_SPELLING_H

#include "clc-tools/reflection.hpp"

#include <string_view>
#include <utility>

namespace clc {

inline constexpr std::array<std::pair<bool TypeQualifiers::*, std::string_view>, 4>
    typeQualifierWords = {{{&TypeQualifiers::isConst, "const"},
                           {&TypeQualifiers::isRestrict, "restrict"},
                           {&TypeQualifiers::isVolatile, "volatile"},
                           {&TypeQualifiers::isPipe, "pipe"}}};

std::string_view spelling(ArgumentKind kind);
std::string_view spelling(AddressQualifier qualifier);
std::string_view spelling(AccessQualifier qualifier);

inline std::string versionText(SpirvVersion version) {
  return std::to_string(version.major) + '.' + std::to_string(version.minor);
}

/// Whether the argument is a pointer, which has a pointee.
inline bool isPointer(const ArgumentInfo &arg) {
  return arg.kind == ArgumentKind::Buffer || arg.kind == ArgumentKind::Local;
}

/// The shortest text that reads back as the default: "true", "-3", "0.1", "inf" or "nan".
std::string defaultValueText(const SpecConstantInfo &constant);

/// The position of the first `wanted` in a type's name that is not in a template's arguments.
std::size_t findOutsideTemplates(std::string_view typeName, char wanted);

/// The declared type, or else the base type, or else "?".
std::string typeText(const ArgumentInfo &arg);

/// "global const float *restrict src".
std::string declarationText(const ArgumentInfo &arg);

} // namespace clc

#endif
