// The assembler counts a loop's rounds only if a comparison that holds leads back to its start.
// Any other branch should fall through when its comparison fails.

#include "Backend/PTX/Passes.h"

#include <llvm/Analysis/CFG.h>

namespace clc::ptx {

void orientBranches(llvm::Function &function) {
  using Edge = std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>;
  llvm::SmallVector<Edge> found;
  llvm::FindFunctionBackedges(function, found);
  llvm::DenseSet<Edge> backEdges(found.begin(), found.end());
  for (llvm::BasicBlock &block : function) {
    auto *branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
    auto *test = branch && branch->isConditional()
                     ? llvm::dyn_cast<llvm::CmpInst>(branch->getCondition())
                     : nullptr;
    if (test && test->hasOneUse() && !backEdges.contains({&block, branch->getSuccessor(0)}) &&
        (backEdges.contains({&block, branch->getSuccessor(1)}) ||
         branch->getSuccessor(0) == block.getNextNode())) {
      test->setPredicate(test->getInversePredicate());
      branch->swapSuccessors();
    }
  }
}

} // namespace clc::ptx
