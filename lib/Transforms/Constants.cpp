// Clang folds as_char4(9) to a bitcast of a constant vector with one lane, because it does so
// without knowing the byte order. The translator aborts on such expressions.

#include "Transforms/Passes.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Module.h>

namespace clc::transforms {

void foldConstantExpressions(llvm::Function &function) {
  const llvm::DataLayout &layout = function.getParent()->getDataLayout();
  for (llvm::Instruction &instruction : llvm::instructions(function))
    for (llvm::Use &operand : instruction.operands())
      if (llvm::isa<llvm::ConstantExpr, llvm::ConstantVector>(operand.get()) &&
          !operand->getType()->isPointerTy())
        operand.set(llvm::ConstantFoldConstant(llvm::cast<llvm::Constant>(operand.get()), layout));
}

} // namespace clc::transforms
