// The ids and values of --spec-constant, from text to bit patterns.

#ifndef CLC_SPIRV_LINK_LITERALS_H
#define CLC_SPIRV_LINK_LITERALS_H

#include "SPIRV/Reflect/Scalars.h"

namespace clc::spirv {

/// Reads a literal as C writes it, or true, false, inf or nan. Gives nothing if the text is not
/// such a literal or the value does not fit. A floating-point value is rounded to the nearest.
std::optional<std::uint64_t> parseScalar(std::string_view text, ScalarType type, Sign sign);

/// The id that the left side of a setting gives; nothing for a name.
std::optional<std::uint64_t> parseConstantId(std::string_view key);

/// What parseScalar takes, for messages: "an integer from -128 to 127".
std::string describeRange(ScalarType type, Sign sign);

} // namespace clc::spirv

#endif
