// The OpStrings by which a module leaves word for a later stage. ReservedNames.h lists them.

#ifndef CLC_SPIRV_STRINGS_H
#define CLC_SPIRV_STRINGS_H

#include "SPIRV/Module.h"

#include <span>

namespace clc::spirv {

/// What follows the prefix in each string that has it.
std::vector<std::string> stringsAfter(const Module &module, std::string_view prefix);
void addString(Module &module, std::string_view text);
void removeStrings(Module &module, std::string_view prefix);

/// Of these options of a build, the module then carries those that decide its arithmetic.
void setMathOptions(Module &module, std::span<const std::string> options);
/// With blanks between them.
std::string mathOptionsOf(const Module &module);

} // namespace clc::spirv

#endif
