// Keeps a multiply and an add apart across a link. SPIR-V says that only of a whole kernel, and the
// kernel's compiler has not seen the functions of other inputs.

#ifndef CLC_SPIRV_LINK_CONTRACTION_H
#define CLC_SPIRV_LINK_CONTRACTION_H

#include "SPIRV/Link/Merge.h"

namespace clc::spirv {

/// Before merging: marks the functions in which a driver must not fuse. The module is invalid until
/// turnContractionOff has run.
void markUnfusedFunctions(Module &module);

/// Once calls are bound: gives ContractionOff to each kernel that reaches a marked function of
/// another input. `inputs` has the input of each entry point.
void turnContractionOff(Merged &merged, std::span<const std::size_t> inputs);

} // namespace clc::spirv

#endif
