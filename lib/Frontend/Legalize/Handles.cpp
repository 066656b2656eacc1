// Translator 15 gives a sampler parameter a type of its own, and aborts when that is stored in a
// variable. Drivers, too, want to see which argument an image or sampler comes from.

#include "Frontend/Compat.h"
#include "Frontend/Legalize/Passes.h"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace clc::frontend {

void promoteHandleVariables(llvm::Function &function) {
  llvm::SmallVector<llvm::AllocaInst *> handles;
  for (llvm::Instruction &instruction : function.getEntryBlock()) {
    auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (!variable)
      continue;
    std::string name = compat::handleTypeName(*variable->getAllocatedType()).lower();
    if ((name.find("sampler") != name.npos || name.find("image") != name.npos) &&
        llvm::isAllocaPromotable(variable))
      handles.push_back(variable);
  }
  if (handles.empty())
    return;
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(handles, dominators);
}

} // namespace clc::frontend
