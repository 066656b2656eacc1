// The names of functions and variables.

#ifndef CLC_SPIRV_REFLECT_SYMBOLNAMES_H
#define CLC_SPIRV_REFLECT_SYMBOLNAMES_H

#include "SPIRV/Index.h"

namespace clc::spirv {

/// The linkage name, or else the OpName.
std::optional<std::string> symbolName(Id id, const Index &index);

/// Since version 21, Clang calls a kernel through a function whose name is the kernel's with a
/// prefix. Any other name comes back as it is.
std::string_view withoutKernelPrefix(std::string_view name);

void sortUnique(std::vector<std::string> &names);

} // namespace clc::spirv

#endif
