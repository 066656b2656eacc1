// The translator writes blocks in the function's order, and botches instructions that it meets
// before their operands.

#include "Backend/SPIRV/Legalize/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

namespace clc::transforms {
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

/// Returns whether a hint is left.
bool dropOtherLoopMetadata(llvm::Module &module) {
  bool hasHints = false;
  for (llvm::Function &function : module) {
    for (llvm::BasicBlock &block : function) {
      if (hasUnrollHint(block))
        hasHints = true;
      else
        block.getTerminator()->setMetadata(llvm::LLVMContext::MD_loop, nullptr);
    }
  }
  return hasHints;
}

void simplifyLoops(llvm::Function &function) {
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

void sortBlocks(llvm::Function &function) {
  llvm::BasicBlock *previous = nullptr;
  for (llvm::BasicBlock *block : llvm::ReversePostOrderTraversal<llvm::Function *>(&function)) {
    if (previous)
      block->moveAfter(previous);
    previous = block;
  }
}

} // namespace

void orderBlocks(llvm::Module &module) {
  // If any loop has metadata, the translator simplifies all loops, and puts new blocks anywhere.
  bool hasHints = dropOtherLoopMetadata(module);
  for (llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    llvm::EliminateUnreachableBlocks(function);
    if (hasHints)
      simplifyLoops(function);
    sortBlocks(function);
    gatherVariables(function.getEntryBlock());
  }
}

} // namespace clc::transforms
