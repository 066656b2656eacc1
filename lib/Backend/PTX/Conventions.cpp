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

std::string unusedName(const llvm::Module &module, const std::string &wanted) {
  return module.getNamedValue(wanted) ? reservedPrefix.str() + wanted : wanted;
}

std::string parameterName(const llvm::Argument &argument) {
  const llvm::Function &function = *argument.getParent();
  return unusedName(*function.getParent(),
                    (function.getName() + "_param_" + llvm::Twine(argument.getArgNo())).str());
}

Place placeOf(const llvm::Argument &argument) {
  const llvm::DataLayout &layout = argument.getParent()->getParent()->getDataLayout();
  llvm::Type *type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
  llvm::MaybeAlign given = argument.hasByValAttr() ? argument.getParamAlign() : llvm::MaybeAlign();
  return {layout.getTypeAllocSize(type), layout.getValueOrABITypeAlignment(given, type)};
}

std::uint64_t argumentBytes(const llvm::Function &kernel) {
  std::uint64_t bytes = 0;
  for (const llvm::Argument &argument : kernel.args()) {
    auto [size, alignment] = placeOf(argument);
    bytes = llvm::alignTo(bytes, alignment) + size;
  }
  return bytes;
}

bool isInstruction(const llvm::IntrinsicInst &call) {
  namespace Id = llvm::Intrinsic;
  constexpr Id::ID onFloats[] = {Id::ceil,      Id::copysign, Id::fabs,   Id::floor,     Id::fma,
                                 Id::fmuladd,   Id::maxnum,   Id::minnum, Id::nearbyint, Id::rint,
                                 Id::roundeven, Id::sqrt,     Id::trunc};
  constexpr Id::ID onIntegers[] = {Id::abs,  Id::bitreverse, Id::ctlz, Id::ctpop,
                                   Id::smax, Id::smin,       Id::umax, Id::umin};
  const llvm::Type *type = call.getType();
  if (type->isFloatTy() || type->isDoubleTy())
    return llvm::is_contained(onFloats, call.getIntrinsicID());
  return type->isIntegerTy() && !type->isIntegerTy(1) && type->getIntegerBitWidth() <= 64 &&
         llvm::is_contained(onIntegers, call.getIntrinsicID());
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

llvm::Value *highProduct(Builder &builder, llvm::Value *left, llvm::Value *right, bool isSigned) {
  return callAssembly(builder,
                      llvm::Twine(isSigned ? "mul.hi.s" : "mul.hi.u") +
                          llvm::Twine(left->getType()->getIntegerBitWidth()) + " $0, $1, $2;",
                      left->getType(), {left, right});
}

} // namespace clc::ptx
