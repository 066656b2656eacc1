// Clears a function of what folding has made dead.

#ifndef CLC_SPIRV_LINK_DEADCODE_H
#define CLC_SPIRV_LINK_DEADCODE_H

#include "SPIRV/Module.h"

namespace clc::spirv {

/// Removes the blocks that can't be reached, and the edges that are gone from phis. The rest are
/// put in reverse post-order, since fewer edges mean other dominators.
void removeUnreachableBlocks(Function &function);

/// Removes arithmetic, conversions and the like whose results are not used. `builtins` is the
/// module's import of OpenCL.std.
void removeUnusedValues(Function &function, Id builtins);

} // namespace clc::spirv

#endif
