#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

llvm::Value *selectMembers(llvm::IRBuilder<> &builder, llvm::Value *condition, llvm::Value *yes,
                           llvm::Value *no) {
  llvm::Type *type = yes->getType();
  if (!type->isAggregateType())
    return builder.CreateSelect(condition, yes, no);
  unsigned members = type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements();
  llvm::Value *result = llvm::UndefValue::get(type);
  for (unsigned i = 0; i < members; ++i) {
    llvm::Value *ifYes = builder.CreateExtractValue(yes, i);
    llvm::Value *ifNo = builder.CreateExtractValue(no, i);
    result = builder.CreateInsertValue(result, selectMembers(builder, condition, ifYes, ifNo), i);
  }
  return result;
}

bool isAwkwardSelect(const llvm::Instruction &instruction) {
  if (llvm::isa<llvm::SelectInst>(instruction))
    return instruction.getType()->isAggregateType();
  return llvm::isa<llvm::ICmpInst>(instruction) &&
         instruction.getOperand(0)->getType()->isPointerTy();
}

llvm::Value *lowerSelect(llvm::IRBuilder<> &builder, llvm::Instruction &instruction) {
  llvm::Value *first = instruction.getOperand(0);
  llvm::Value *second = instruction.getOperand(1);
  const auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
  if (!comparison)
    return selectMembers(builder, first, second, instruction.getOperand(2));
  llvm::Type *address = instruction.getModule()->getDataLayout().getIntPtrType(first->getType());
  first = builder.CreatePtrToInt(first, address);
  second = builder.CreatePtrToInt(second, address);
  return builder.CreateICmp(comparison->getPredicate(), first, second);
}

} // namespace

void lowerSelectsAndComparisons(llvm::Function &function) {
  rewriteEach(function, isAwkwardSelect, lowerSelect);
}

} // namespace clc::transforms
