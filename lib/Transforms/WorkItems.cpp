#include "Transforms/WorkItems.h"

#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {

void boundDimensions(llvm::Module &module) {
  for (auto [name, outside] : workItemQueries) {
    for (llvm::CallInst *call : callsOf(module, name)) {
      llvm::IRBuilder<> builder(call);
      llvm::Value *dimension = call->getArgOperand(0);
      llvm::Value *isInside = builder.CreateICmpULT(dimension, builder.getInt32(workDimensions));
      if (isInside == builder.getTrue())
        continue;
      llvm::Value *bounded = builder.CreateSelect(isInside, dimension, builder.getInt32(0));
      llvm::Instruction *copy = builder.Insert(call->clone());
      copy->setOperand(0, bounded);
      call->replaceAllUsesWith(
          builder.CreateSelect(isInside, copy, llvm::ConstantInt::get(call->getType(), outside)));
      call->eraseFromParent();
    }
  }
}

} // namespace clc::transforms
