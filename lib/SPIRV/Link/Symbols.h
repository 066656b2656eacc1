// Decides which definition each import of a merged module stands for, and what is wrong if none.

#ifndef CLC_SPIRV_LINK_SYMBOLS_H
#define CLC_SPIRV_LINK_SYMBOLS_H

#include "SPIRV/Link/Merge.h"
#include "Support/Diagnostics.h"

#include <unordered_map>

namespace clc::spirv {

/// From a function or variable to the one that takes its place. No value is also a key.
using Bindings = std::unordered_map<Id, Id>;

/// For an error: a line with the name and file of each of these functions or variables.
std::string listSymbols(const Merged &merged, std::span<const Id> ids);

/// Binds imports, and all but one of the definitions that may be repeated. In an executable,
/// whatever a kernel reaches must be defined.
Result<Bindings> resolveSymbols(const Merged &merged, bool isExecutable);

} // namespace clc::spirv

#endif
