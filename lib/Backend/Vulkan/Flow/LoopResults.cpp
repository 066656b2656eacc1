// SwiftShader runs a loop's instructions for all lanes until the last lane leaves, and a load then
// gives the others zero. Only a phi keeps the value that a lane had when it left.

#include "Backend/Vulkan/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <spirv/unified1/spirv.hpp11>

namespace clc::vulkan {
namespace {

llvm::BasicBlock *blockOf(const llvm::Use &use) {
  auto *phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
  return phi ? phi->getIncomingBlock(use)
             : llvm::cast<llvm::Instruction>(use.getUser())->getParent();
}

/// SwiftShader's optimiser drops a phi of one value, so each gets zero from an exit that is never
/// taken.
void addIdleExit(llvm::BasicBlock &merge) {
  auto exit = llvm::find_if(llvm::predecessors(&merge), [](const llvm::BasicBlock *block) {
    return block->getSingleSuccessor();
  });
  if (merge.phis().empty() || exit == llvm::pred_end(&merge))
    return;
  llvm::Instruction *jump = (*exit)->getTerminator();
  auto *idle =
      llvm::BasicBlock::Create(merge.getContext(), "", merge.getParent(), (*exit)->getNextNode());
  Builder builder(jump);
  llvm::Value *groups =
      callSpirv(builder, spell("Builtin", spv::BuiltIn::NumWorkgroups, 0), builder.getInt32Ty());
  builder.CreateCondBr(builder.CreateIsNotNull(groups), &merge, idle);
  jump->eraseFromParent();
  Builder(idle).CreateBr(&merge);
  for (llvm::PHINode &phi : merge.phis())
    phi.addIncoming(llvm::Constant::getNullValue(phi.getType()), idle);
}

void closeLoop(llvm::BasicBlock &header, llvm::BasicBlock &merge) {
  llvm::SetVector<llvm::BasicBlock *> inside;
  inside.insert(&header);
  for (std::size_t next = 0; next < inside.size(); ++next)
    for (llvm::BasicBlock *successor : llvm::successors(inside[next]))
      if (successor != &merge)
        inside.insert(successor);

  auto isOutside = [&](const llvm::Use &use) { return !inside.contains(blockOf(use)); };
  for (llvm::BasicBlock *block : inside)
    for (llvm::Instruction &value : *block) {
      if (llvm::none_of(value.uses(), isOutside))
        continue;
      llvm::PHINode *result = Builder(&merge.front()).CreatePHI(value.getType(), 1);
      value.replaceUsesWithIf(result, isOutside);
      for (llvm::BasicBlock *exit : llvm::predecessors(&merge))
        result->addIncoming(&value, exit);
    }
  addIdleExit(merge);
}

} // namespace

void closeLoops(llvm::Function &function) {
  // SwiftShader can't run a module that has longs.
  if (NativeTypes(*function.getParent()).int64)
    return;
  // An inner loop's header comes later, and its results may leave the outer loop too.
  for (llvm::BasicBlock &block : llvm::reverse(function))
    if (llvm::BasicBlock *merge = mergeOfLoop(block); merge && !llvm::pred_empty(merge))
      closeLoop(block, *merge);
}

} // namespace clc::vulkan
