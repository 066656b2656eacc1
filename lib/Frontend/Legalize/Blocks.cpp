// The translator writes blocks in the function's order, and botches instructions that it meets
// before their operands.

#include "Frontend/Legalize/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

namespace clc::frontend {
namespace {

bool hasUnrollHint(const llvm::BasicBlock &block) {
  const llvm::MDNode *hints = block.getTerminator()->getMetadata(llvm::LLVMContext::MD_loop);
  return hints && llvm::any_of(hints->operands(), [](const llvm::Metadata *operand) {
           const auto *hint = llvm::dyn_cast_or_null<llvm::MDNode>(operand);
           const auto *name = hint && hint->getNumOperands() > 0
                                  ? llvm::dyn_cast_or_null<llvm::MDString>(hint->getOperand(0))
                                  : nullptr;
           return name && std::string_view(name->getString()).starts_with("llvm.loop.unroll.");
         });
}

void prepareHintedLoops(llvm::Function &function) {
  bool hasHints = false;
  for (llvm::BasicBlock &block : function) {
    if (hasUnrollHint(block))
      hasHints = true;
    else // The translator analyses the whole function again for each loop that has metadata.
      block.getTerminator()->setMetadata(llvm::LLVMContext::MD_loop, nullptr);
  }
  if (!hasHints)
    return;
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  for (llvm::Loop *loop : llvm::SmallVector<llvm::Loop *>(loops.begin(), loops.end()))
    llvm::simplifyLoop(loop, &dominators, &loops, nullptr, nullptr, nullptr,
                       /*PreserveLCSSA=*/false);
}

/// SPIR-V wants all variables at the very start of a function.
void gatherVariables(llvm::BasicBlock &entry) {
  auto firstOther = entry.begin();
  while (llvm::isa<llvm::AllocaInst>(*firstOther))
    ++firstOther;
  for (llvm::Instruction &instruction :
       llvm::make_early_inc_range(llvm::make_range(firstOther, entry.end())))
    if (auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
        variable && variable->isStaticAlloca())
      variable->moveBefore(entry, firstOther);
}

} // namespace

void orderBlocks(llvm::Function &function) {
  llvm::EliminateUnreachableBlocks(function);
  prepareHintedLoops(function);
  llvm::BasicBlock *previous = nullptr;
  for (llvm::BasicBlock *block : llvm::ReversePostOrderTraversal<llvm::Function *>(&function)) {
    if (previous)
      block->moveAfter(previous);
    previous = block;
  }
  gatherVariables(function.getEntryBlock());
}

} // namespace clc::frontend
