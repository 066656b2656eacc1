// An unrolled loop that is left early counts each round only for the sake of its exits. The
// assembler leaves those additions in the loop.

#include "Backend/PTX/Passes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace clc::ptx {

void sinkToExits(llvm::Function &function) {
  llvm::LoopInfo loops{llvm::DominatorTree(function)};
  llvm::SmallVector<llvm::Instruction *> counts;
  for (llvm::Instruction &each : llvm::instructions(function)) {
    const llvm::Loop *loop = loops.getLoopFor(each.getParent());
    if (!loop || !each.isBinaryOp() || !each.hasOneUse())
      continue;
    if (const auto *phi = llvm::dyn_cast<llvm::PHINode>(each.user_back());
        phi && !loop->contains(phi))
      counts.push_back(&each);
  }
  for (llvm::Instruction *count : counts) {
    auto *phi = llvm::cast<llvm::PHINode>(count->user_back());
    llvm::BasicBlock *exit = phi->getIncomingBlock(*count->use_begin());
    if (llvm::BasicBlock *between = llvm::SplitCriticalEdge(exit, phi->getParent()))
      exit = between;
    count->moveBefore(*exit, exit->getTerminator()->getIterator());
  }
}

} // namespace clc::ptx
