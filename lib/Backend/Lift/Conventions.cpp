#include "Backend/Lift/Conventions.h"

#include <llvm/IR/Module.h>

namespace clc::lift {

bool hasOption(const llvm::Module &module, llvm::StringRef option) {
  const llvm::NamedMDNode *options = module.getNamedMetadata(optionsMetadata);
  llvm::Metadata *wanted = llvm::MDString::get(module.getContext(), option);
  return options && llvm::any_of(options->operands(), [&](const llvm::MDNode *node) {
           return llvm::is_contained(node->operands(), wanted);
         });
}

llvm::FunctionType *signatureFor(llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::SmallVector<llvm::Type *> types;
  for (const llvm::Value *argument : arguments)
    types.push_back(argument->getType());
  return llvm::FunctionType::get(result, types, /*isVarArg=*/false);
}

MathOptions::MathOptions(const llvm::Module &module)
    : isRelaxed(hasOption(module, "-cl-fast-relaxed-math") ||
                hasOption(module, "-cl-unsafe-math-optimizations")),
      flushesDenormals(isRelaxed || hasOption(module, "-cl-denorms-are-zero")),
      ignoresSignedZeros(isRelaxed || hasOption(module, "-cl-no-signed-zeros")),
      roundsDivisionCorrectly(hasOption(module, "-cl-fp32-correctly-rounded-divide-sqrt")) {}

llvm::CallInst *callLibrary(llvm::IRBuilder<> &builder, const llvm::Twine &name, llvm::Type *result,
                            llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::Module &module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(
      module.getOrInsertFunction((libraryPrefix + name).str(), signatureFor(result, arguments)),
      arguments);
}

void markPure(llvm::CallInst &call) {
  call.setNotConvergent();
  call.setDoesNotAccessMemory();
  call.addFnAttr(llvm::Attribute::WillReturn);
}

} // namespace clc::lift
