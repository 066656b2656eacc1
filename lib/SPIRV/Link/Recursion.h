// Recursion that no single input shows.

#ifndef CLC_SPIRV_LINK_RECURSION_H
#define CLC_SPIRV_LINK_RECURSION_H

#include "SPIRV/Link/Symbols.h"

namespace clc::spirv {

/// Gives an error if a kernel reaches functions that call each other in a circle.
Status checkForRecursion(const Merged &merged, const Bindings &bindings);

} // namespace clc::spirv

#endif
