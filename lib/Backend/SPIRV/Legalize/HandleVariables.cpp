// The translator aborts on storing a sampler, and drivers trace an image back to its argument.

#include "Backend/SPIRV/Legalize/Passes.h"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace clc::transforms {

void promoteHandleVariables(llvm::Function &function) {
  llvm::SmallVector<llvm::AllocaInst *> handles;
  for (llvm::Instruction &instruction : function.getEntryBlock()) {
    auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (variable && isHandleOf(variable->getAllocatedType(), {"sampler", "image"}) &&
        llvm::isAllocaPromotable(variable))
      handles.push_back(variable);
  }
  if (handles.empty())
    return;
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(handles, dominators);
}

} // namespace clc::transforms
