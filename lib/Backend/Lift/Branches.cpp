// keepBranchesApart of Passes.h.

#include "Backend/Lift/Passes.h"

namespace clc::lift {

void keepBranchesApart(llvm::Module &module) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction); call && call->isConvergent())
        call->setCannotMerge();
}

} // namespace clc::lift
