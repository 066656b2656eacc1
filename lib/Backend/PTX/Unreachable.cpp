// PTX has no instruction for a place that is never reached, so LLVM 15 writes nothing there.

#include "Backend/PTX/Passes.h"

namespace clc::ptx {

void exitAtUnreachable(llvm::Function &function) {
  for (llvm::BasicBlock &block : function)
    if (llvm::isa<llvm::UnreachableInst>(block.getTerminator())) {
      llvm::IRBuilder<> builder(block.getTerminator());
      callAssembly(builder, "exit;", builder.getVoidTy(), {}, Effects::Some);
    }
}

} // namespace clc::ptx
