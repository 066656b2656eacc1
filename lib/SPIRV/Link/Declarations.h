// What the sources said of their symbols beyond what SPIR-V can: signs, pointees and weakness.

#ifndef CLC_SPIRV_LINK_DECLARATIONS_H
#define CLC_SPIRV_LINK_DECLARATIONS_H

#include "SPIRV/Link/Merge.h"
#include "Support/Diagnostics.h"

namespace clc::spirv {

/// Warns of each symbol to which two inputs give different types.
Diagnostics compareDeclarations(std::span<const Input> inputs);

/// Before merging: gives the linkage LinkOnceODR to the definitions that give way to another. The
/// module is invalid until restoreRepeatable has run.
void markRepeatable(Module &module);
/// For a library, in which those that are left may still give way.
void restoreRepeatable(Module &module);

} // namespace clc::spirv

#endif
