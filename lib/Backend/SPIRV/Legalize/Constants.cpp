// Clang folds as_char4(9) to a bitcast of a constant vector with one lane, because it does so
// without knowing the byte order. The translator aborts on such expressions. Those that don't fold,
// such as comparisons of addresses, become instructions, which the later passes know how to lower.

#include "Backend/SPIRV/Legalize/Passes.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

bool computesNumber(const llvm::Value *value) {
  const auto *expression = llvm::dyn_cast<llvm::ConstantExpr>(value);
  return expression && (expression->getType()->isIntOrIntVectorTy() ||
                        expression->getType()->isFPOrFPVectorTy() ||
                        llvm::any_of(expression->operands(), computesNumber));
}

void spellOut(llvm::Instruction &user) {
  auto *phi = llvm::dyn_cast<llvm::PHINode>(&user);
  for (llvm::Use &operand : user.operands()) {
    if (!computesNumber(operand))
      continue;
    llvm::Instruction *place = phi ? phi->getIncomingBlock(operand)->getTerminator() : &user;
    llvm::Instruction *step = llvm::IRBuilder<>(place).Insert(
        llvm::cast<llvm::ConstantExpr>(operand.get())->getAsInstruction());
    if (phi)
      phi->setIncomingValueForBlock(place->getParent(), step);
    else
      operand.set(step);
    spellOut(*step);
  }
}

} // namespace

void foldConstantExpressions(llvm::Function &function) {
  const llvm::DataLayout &layout = function.getParent()->getDataLayout();
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    for (llvm::Use &operand : instruction.operands())
      if (llvm::isa<llvm::ConstantExpr, llvm::ConstantVector>(operand.get()) &&
          !operand->getType()->isPointerTy())
        operand.set(llvm::ConstantFoldConstant(llvm::cast<llvm::Constant>(operand.get()), layout));
    spellOut(instruction);
  }
}

} // namespace clc::transforms
