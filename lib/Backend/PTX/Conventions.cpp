#include "Backend/PTX/Conventions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

namespace clc::ptx {
namespace {

std::string registerClass(const llvm::Type *type) {
  if (type->isFloatingPointTy())
    return type->isFloatTy() ? "f" : "d";
  return type->isIntegerTy(16) ? "h" : type->isIntegerTy(32) ? "r" : "l";
}

} // namespace

llvm::StringRef declarationOf(const llvm::Argument &argument) {
  return argument.getParent()
      ->getAttributes()
      .getParamAttr(argument.getArgNo(), declarationAttribute)
      .getValueAsString();
}

std::uint64_t argumentBytes(const llvm::Function &kernel) {
  const llvm::DataLayout &layout = kernel.getParent()->getDataLayout();
  std::uint64_t bytes = 0;
  for (const llvm::Argument &argument : kernel.args()) {
    llvm::Type *type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
    llvm::MaybeAlign given =
        argument.hasByValAttr() ? argument.getParamAlign() : llvm::MaybeAlign();
    bytes = llvm::alignTo(bytes, layout.getValueOrABITypeAlignment(given, type)) +
            layout.getTypeAllocSize(type);
  }
  return bytes;
}

llvm::Type *pairsOf(llvm::Type *type) {
  unsigned lanes = laneCount(type);
  if (!type->getScalarType()->isHalfTy() || lanes % 2 != 0)
    return nullptr;
  llvm::Type *word = llvm::Type::getInt32Ty(type->getContext());
  return lanes == 2 ? word : llvm::FixedVectorType::get(word, lanes / 2);
}

llvm::CallInst *callAssembly(llvm::IRBuilder<> &builder, const llvm::Twine &text,
                             llvm::Type *result, llvm::ArrayRef<llvm::Value *> operands,
                             Effects effects) {
  std::vector<std::string> constraints;
  if (result->isStructTy())
    for (const llvm::Type *member : result->subtypes())
      constraints.push_back("=" + registerClass(member));
  else if (!result->isVoidTy())
    constraints.push_back("=" + registerClass(result));
  for (const llvm::Value *operand : operands)
    constraints.push_back(registerClass(operand->getType()));

  llvm::CallInst *call = builder.CreateCall(
      llvm::InlineAsm::get(signatureFor(result, operands), text.str(), llvm::join(constraints, ","),
                           /*hasSideEffects=*/effects == Effects::Some),
      operands);
  call->setDoesNotThrow();
  if (effects == Effects::None)
    markPure(*call);
  return call;
}

} // namespace clc::ptx
