// Gives a pass of any signature the one that a row of a table holds.

#ifndef CLC_TRANSFORMS_APPLY_H
#define CLC_TRANSFORMS_APPLY_H

#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {

template <OnFunction *pass>
void apply(llvm::Module &module, const PassOptions &) {
  for (llvm::Function &function : module)
    if (!function.isDeclaration())
      pass(function);
}

template <OnModule *pass>
void apply(llvm::Module &module, const PassOptions &) {
  pass(module);
}

template <WithOptions *pass>
void apply(llvm::Module &module, const PassOptions &options) {
  pass(module, options);
}

} // namespace clc::transforms

#endif
