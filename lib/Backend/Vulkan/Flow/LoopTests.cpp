// A loop that ends with `if (done) break;` gets that test on its back edge, as a do-while has it.

#include "Backend/Vulkan/Passes.h"

namespace clc::vulkan {
namespace {

using llvm::BasicBlock;

bool isEmpty(const BasicBlock *block) {
  return block && block->getSinglePredecessor() && block->size() == 1;
}

void moveTest(BasicBlock &latch, BasicBlock &merge) {
  BasicBlock *joined = latch.getSinglePredecessor();
  BasicBlock *again = isEmpty(&latch) && isEmpty(joined) ? joined->getSinglePredecessor() : nullptr;
  if (!isEmpty(again))
    return;
  auto *test = llvm::cast<llvm::BranchInst>(again->getSinglePredecessor()->getTerminator());
  if (!test->isConditional())
    return;
  BasicBlock *exit = test->getSuccessor(test->getSuccessor(0) == again);
  if (!isEmpty(exit) || exit->getSingleSuccessor() != &merge)
    return;

  Builder builder(&latch);
  auto *last = llvm::cast<llvm::BranchInst>(builder.Insert(test->clone()));
  last->replaceSuccessorWith(again, latch.front().getSuccessor(0));
  last->replaceSuccessorWith(exit, &merge);
  latch.front().eraseFromParent();
  merge.replacePhiUsesWith(exit, &latch);

  Builder(test->getParent()).CreateBr(&latch);
  test->getPrevNode()->eraseFromParent(); // The marker of its selection.
  test->eraseFromParent();
  for (BasicBlock *block : {exit, again, joined})
    block->eraseFromParent();
}

} // namespace

void testOnBackEdges(llvm::Function &function) {
  for (BasicBlock &block : function)
    if (BasicBlock *merge = mergeOfLoop(block))
      moveTest(*latchOfLoop(block), *merge);
}

} // namespace clc::vulkan
