// Carries out the bindings of imports to definitions.

#ifndef CLC_SPIRV_LINK_BIND_H
#define CLC_SPIRV_LINK_BIND_H

#include "SPIRV/Link/Symbols.h"

namespace clc::spirv {

/// Redirects every use, with casts where the two sides have different types, and takes the linkage
/// from what was replaced, which leaves it to removeUnused. It is an error if the initialisers of
/// variables now form a cycle, which SPIR-V can't express.
Status applyBindings(Merged &merged, const Bindings &bindings);

} // namespace clc::spirv

#endif
