// Constant folding for frozen specialization constants. SPIRV-Tools' optimiser leaves out
// floating point in kernels, and before 2024 conversions too, and so the branches that they decide.

#ifndef CLC_SPIRV_LINK_FOLD_H
#define CLC_SPIRV_LINK_FOLD_H

#include "SPIRV/Module.h"

#include <unordered_set>

namespace clc::spirv {

/// Folds scalar arithmetic, selects, phis, branches and calls in the functions that depend on the
/// constants `changed`, and removes the code that this makes dead.
void foldDependents(Module &module, std::unordered_set<Id> changed);

} // namespace clc::spirv

#endif
