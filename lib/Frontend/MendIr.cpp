#include "Frontend/MendIr.h"

#include "Transforms/Compat.h"
#include "Transforms/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace clc::frontend {
namespace {

bool changesSpace(const llvm::Value &value) {
  const auto *cast = llvm::dyn_cast<llvm::BitCastOperator>(&value);
  return cast && cast->getSrcTy()->isPointerTy() && cast->getDestTy()->isPointerTy() &&
         cast->getSrcTy()->getPointerAddressSpace() != cast->getDestTy()->getPointerAddressSpace();
}

llvm::Constant *mended(llvm::Constant *constant) {
  auto *expression = llvm::dyn_cast<llvm::ConstantExpr>(constant);
  if (!expression)
    return constant;
  llvm::SmallVector<llvm::Constant *> operands;
  for (llvm::Value *operand : expression->operands())
    operands.push_back(mended(llvm::cast<llvm::Constant>(operand)));
  return changesSpace(*expression)
             ? llvm::ConstantExpr::getAddrSpaceCast(operands[0], expression->getType())
             : expression->getWithOperands(operands);
}

void mendCasts(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    for (llvm::Use &operand : instruction.operands())
      if (auto *constant = llvm::dyn_cast<llvm::ConstantExpr>(operand.get()))
        operand.set(mended(constant));
    if (!changesSpace(instruction))
      continue;
    auto *cast = new llvm::AddrSpaceCastInst(instruction.getOperand(0), instruction.getType());
    instruction.replaceAllUsesWith(llvm::IRBuilder<>(&instruction).Insert(cast));
    instruction.eraseFromParent();
  }
}

} // namespace

void mendIr(llvm::Module &module) {
  for (llvm::Function &function : module)
    if (transforms::compat::hasTypedPointers)
      mendCasts(function);
    else
      transforms::compareHandlesAsIntegers(function);
}

} // namespace clc::frontend
