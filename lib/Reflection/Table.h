// The records as text for people.

#ifndef CLC_REFLECTION_TABLE_H
#define CLC_REFLECTION_TABLE_H

#include "Reflection/BakedBinary.h"
#include "Reflection/BuildSummary.h"
#include "clc-tools/reflection.hpp"

namespace clc {

/// Each module with its kernels, constants, builds and binaries, in aligned columns. Names are
/// escaped, so the text is safe on a terminal. With `kernel`, only the kernels of that name and
/// their modules are shown.
std::string toTable(const Reflection &reflection, const std::optional<std::string> &kernel = {},
                    const BinariesByModule &binaries = {},
                    const std::vector<BuildSummary> &builds = {});

} // namespace clc

#endif
