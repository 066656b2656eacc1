// An optimiser for code that a driver will optimise again. It makes modules small and quick to
// build, and leaves out the passes whose output SPIR-V can't express or that need to know the
// device: instcombine, GVN, indvars, unrolling and the vectorisers.

#ifndef CLC_FRONTEND_OPTIMIZE_H
#define CLC_FRONTEND_OPTIMIZE_H

#include "Target/CompileOptions.h"

namespace llvm {
class Module;
} // namespace llvm

namespace clc::frontend {

/// Removes the internal functions and variables that nothing visible reaches.
void removeUnreachableSymbols(llvm::Module &module);

/// At O0 this only inlines what is marked always_inline.
void optimize(llvm::Module &module, OptLevel level);

} // namespace clc::frontend

#endif
