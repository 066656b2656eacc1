// alignVariables of Passes.h. Kernels cast an array of floats to float4 without asking for that
// alignment, while the access states it.

#include "Backend/Lift/Passes.h"

#include <llvm/Analysis/ValueTracking.h>

namespace clc::lift {
namespace {

void alignObjectsOf(llvm::Instruction &access) {
  llvm::Align wanted = llvm::getLoadStoreAlignment(&access);
  llvm::SmallVector<const llvm::Value *> objects;
  llvm::getUnderlyingObjects(llvm::getLoadStorePointerOperand(&access), objects);
  for (const llvm::Value *found : objects) {
    auto *object = const_cast<llvm::Value *>(found);
    if (auto *variable = llvm::dyn_cast<llvm::AllocaInst>(object))
      variable->setAlignment(std::max(variable->getAlign(), wanted));
    else if (auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(object))
      variable->setAlignment(std::max(variable->getAlign().valueOrOne(), wanted));
  }
}

} // namespace

void alignVariables(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
      alignObjectsOf(instruction);
}

} // namespace clc::lift
