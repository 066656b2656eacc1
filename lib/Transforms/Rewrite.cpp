#include "Transforms/Rewrite.h"

#include "Transforms/Compat.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/Local.h>

namespace clc::transforms {

llvm::Value *convertPhi(llvm::IRBuilder<> &builder, llvm::PHINode &phi, llvm::Type *type,
                        llvm::function_ref<llvm::Value *(llvm::Value *)> convert) {
  builder.SetInsertPoint(&phi);
  llvm::PHINode *converted = builder.CreatePHI(type, phi.getNumIncomingValues());
  for (llvm::BasicBlock *block : phi.blocks()) {
    // A block that is named twice must bring the same value both times.
    int earlier = converted->getBasicBlockIndex(block);
    builder.SetInsertPoint(block->getTerminator());
    converted->addIncoming(earlier >= 0 ? converted->getIncomingValue(earlier)
                                        : convert(phi.getIncomingValueForBlock(block)),
                           block);
  }
  builder.SetInsertPoint(phi.getParent(), phi.getParent()->getFirstInsertionPt());
  return converted;
}

llvm::Value *elementAddress(llvm::IRBuilder<> &builder, llvm::Value *pointer, llvm::Type *type,
                            unsigned index) {
  while (auto *cast = llvm::dyn_cast<llvm::BitCastOperator>(pointer))
    pointer = cast->getOperand(0);
  pointer = builder.CreatePointerCast(
      pointer, compat::pointerTo(type, pointer->getType()->getPointerAddressSpace()));
  return builder.CreateConstInBoundsGEP1_32(type, pointer, index);
}

void removeDeadInstructions(llvm::Function &function) {
  llvm::SmallVector<llvm::WeakTrackingVH> dead;
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (llvm::isInstructionTriviallyDead(&instruction))
      dead.emplace_back(&instruction);
  llvm::RecursivelyDeleteTriviallyDeadInstructions(dead);
}

} // namespace clc::transforms
