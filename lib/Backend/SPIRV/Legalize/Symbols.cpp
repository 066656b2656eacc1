// The passes on functions and variables that the translator stumbles over.

#include "Backend/SPIRV/Legalize/Passes.h"
#include "Transforms/Compat.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {

void retypeNullTables(llvm::Module &module) {
  if (compat::hasTypedPointers)
    return;
  const llvm::DataLayout &layout = module.getDataLayout();
  for (llvm::GlobalVariable &table : llvm::make_early_inc_range(module.globals())) {
    llvm::Type *element = table.getValueType();
    while (element->isArrayTy())
      element = element->getArrayElementType();
    if (!element->isPointerTy() || !table.hasInitializer() ||
        !llvm::isa<llvm::ConstantAggregateZero>(table.getInitializer()))
      continue;
    llvm::Type *numbers = layout.getIntPtrType(element);
    numbers = llvm::ArrayType::get(numbers, layout.getTypeAllocSize(table.getValueType()) /
                                                layout.getTypeAllocSize(numbers));
    retypeVariable(table, numbers, llvm::Constant::getNullValue(numbers));
  }
}

void removeUnusedDeclarations(llvm::Module &module) {
  for (llvm::Function &function : llvm::make_early_inc_range(module))
    if (function.isDeclaration() && function.use_empty())
      function.eraseFromParent();
}

} // namespace clc::transforms
