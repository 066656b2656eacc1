// The values of --spec-constant, as the sets of constants that each module is baked with.

#ifndef CLC_BAKE_CONSTANTS_H
#define CLC_BAKE_CONSTANTS_H

#include "Reflection/BakedBinary.h"
#include "Support/Diagnostics.h"
#include "clc-tools/reflection.hpp"

namespace clc {

/// Reads settings of the form "NAME=VALUE,VALUE" or "ID=VALUE". For each module, gives every
/// combination of the values of its constants; that is one empty set if it has none of them.
Result<std::vector<std::vector<ConstantBits>>>
combineConstants(const Reflection &reflection, const std::vector<std::string> &settings,
                 std::string_view file);

} // namespace clc

#endif
