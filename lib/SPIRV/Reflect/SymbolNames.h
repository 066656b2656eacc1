// The names of functions and variables.

#ifndef CLC_SPIRV_REFLECT_SYMBOLNAMES_H
#define CLC_SPIRV_REFLECT_SYMBOLNAMES_H

#include "SPIRV/Index.h"

namespace clc::spirv {

/// The linkage name, or else the OpName.
std::optional<std::string> symbolName(Id id, const Index &index);

void sortUnique(std::vector<std::string> &names);

} // namespace clc::spirv

#endif
