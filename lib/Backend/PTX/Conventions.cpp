#include "Backend/PTX/Conventions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

namespace clc::ptx {
namespace {

bool hasOption(const llvm::Module &module, llvm::StringRef option) {
  const llvm::NamedMDNode *options = module.getNamedMetadata(optionsMetadata);
  return options && llvm::is_contained(options->getOperand(0)->operands(),
                                       llvm::MDString::get(module.getContext(), option));
}

llvm::FunctionType *signatureFor(llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::SmallVector<llvm::Type *> types;
  for (const llvm::Value *argument : arguments)
    types.push_back(argument->getType());
  return llvm::FunctionType::get(result, types, /*isVarArg=*/false);
}

std::string registerClass(const llvm::Type *type) {
  if (type->isFloatingPointTy())
    return type->isFloatTy() ? "f" : "d";
  return type->isIntegerTy(16) ? "h" : type->isIntegerTy(32) ? "r" : "l";
}

} // namespace

MathOptions::MathOptions(const llvm::Module &module)
    : isRelaxed(hasOption(module, "-cl-fast-relaxed-math") ||
                hasOption(module, "-cl-unsafe-math-optimizations")),
      flushesDenormals(isRelaxed || hasOption(module, "-cl-denorms-are-zero")),
      ignoresSignedZeros(isRelaxed || hasOption(module, "-cl-no-signed-zeros")),
      roundsDivisionCorrectly(hasOption(module, "-cl-fp32-correctly-rounded-divide-sqrt")) {}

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

llvm::CallInst *callLibrary(llvm::IRBuilder<> &builder, const llvm::Twine &name, llvm::Type *result,
                            llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::Module &module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(
      module.getOrInsertFunction((libraryPrefix + name).str(), signatureFor(result, arguments)),
      arguments);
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

void markPure(llvm::CallInst &call) {
  call.setNotConvergent();
  call.setDoesNotAccessMemory();
  call.addFnAttr(llvm::Attribute::WillReturn);
}

} // namespace clc::ptx
