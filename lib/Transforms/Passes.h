// Declares the functions of Passes.def.

#ifndef CLC_TRANSFORMS_PASSES_H
#define CLC_TRANSFORMS_PASSES_H

#include "Transforms/PassTable.h"
#include "Transforms/Rewrite.h"

namespace clc::transforms {

using OnFunction = void(llvm::Function &); ///< Called for each definition.
using OnModule = void(llvm::Module &);
using WithOptions = void(llvm::Module &, const PassOptions &);

#define PASS(stage, name, function, Signature, reason) Signature function;
#include "Transforms/Passes.def"

} // namespace clc::transforms

#endif
