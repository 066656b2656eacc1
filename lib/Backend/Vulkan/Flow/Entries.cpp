// A loop with several entries gets a new header, which sends each work-item on to its own. A round
// still begins at the entry that comes first in the source, so a barrier stays in one round for
// all.

#include "Backend/Vulkan/Flow/Slots.h"
#include "Backend/Vulkan/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace clc::vulkan {
namespace {

using Blocks = llvm::SetVector<llvm::BasicBlock *>;

template <typename Neighbours>
Blocks reach(llvm::BasicBlock *start, Neighbours neighbours,
             llvm::function_ref<bool(llvm::BasicBlock *)> mayEnter) {
  Blocks reached;
  reached.insert(start);
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (llvm::BasicBlock *block : neighbours(reached[next]))
      if (mayEnter(block))
        reached.insert(block);
  return reached;
}

/// The strongly connected sets of several blocks, each in the order of `region`.
std::vector<Blocks> cyclesIn(const Blocks &region) {
  std::vector<Blocks> cycles;
  llvm::DenseMap<llvm::BasicBlock *, std::size_t> cycleOf;
  for (llvm::BasicBlock *start : region) {
    if (!cycleOf.count(start)) {
      Blocks before = reach(
          start, [](llvm::BasicBlock *block) { return llvm::predecessors(block); },
          [&](llvm::BasicBlock *block) { return region.contains(block) && !cycleOf.count(block); });
      for (llvm::BasicBlock *member : reach(
               start, [](llvm::BasicBlock *block) { return llvm::successors(block); },
               [&](llvm::BasicBlock *block) { return before.contains(block); }))
        cycleOf[member] = cycles.size();
      cycles.emplace_back();
    }
    cycles[cycleOf[start]].insert(start);
  }
  std::erase_if(cycles, [](const Blocks &cycle) { return cycle.size() == 1; });
  return cycles;
}

void addHeader(const Blocks &cycle, llvm::ArrayRef<llvm::BasicBlock *> entries, Slots &slots) {
  llvm::Function &function = *entries.front()->getParent();
  auto newBlock = [&] { return llvm::BasicBlock::Create(function.getContext(), "", &function); };
  llvm::BasicBlock *header = newBlock();
  for (unsigned number = 0; number < entries.size(); ++number)
    for (llvm::BasicBlock *from :
         Blocks(llvm::pred_begin(entries[number]), llvm::pred_end(entries[number]))) {
      if (number > 0 && cycle.contains(from))
        continue;
      Builder edge(newBlock());
      from->getTerminator()->replaceSuccessorWith(entries[number], edge.GetInsertBlock());
      slots.send(edge, *from, *entries[number]);
      for (llvm::PHINode &phi : entries[number]->phis())
        while (phi.getBasicBlockIndex(from) >= 0)
          phi.removeIncomingValue(from, /*DeletePHIIfEmpty=*/false);
      edge.CreateStore(edge.getInt32(number), slots.selector);
      edge.CreateBr(header);
    }
  Builder builder(header);
  llvm::Value *chosen = builder.CreateLoad(builder.getInt32Ty(), slots.selector);
  for (unsigned number = entries.size(); number-- > 0;) {
    llvm::BasicBlock *entry = entries[number];
    for (auto [phi, value] : llvm::zip(entry->phis(), slots.receive(builder, *entry)))
      phi.addIncoming(value, builder.GetInsertBlock());
    if (number == 0)
      builder.CreateBr(entry);
    else
      builder.SetInsertPoint(
          builder
              .CreateCondBr(builder.CreateICmpEQ(chosen, builder.getInt32(number)), entry,
                            newBlock())
              ->getSuccessor(1));
  }
}

} // namespace

void giveLoopsOneEntry(llvm::Function &function) {
  llvm::DominatorTree dominators(function);
  llvm::ReversePostOrderTraversal<llvm::Function *> order(&function);
  if (!llvm::containsIrreducibleCFG<llvm::BasicBlock *>(order, llvm::LoopInfo(dominators)))
    return;
  Slots slots(function);
  std::vector<Blocks> regions(1);
  for (llvm::BasicBlock &block : function)
    regions[0].insert(&block);
  while (!regions.empty()) {
    std::vector<Blocks> cycles = cyclesIn(regions.back());
    regions.pop_back();
    for (Blocks &cycle : cycles) {
      auto entries = llvm::to_vector(llvm::make_filter_range(cycle, [&](llvm::BasicBlock *block) {
        return llvm::any_of(llvm::predecessors(block),
                            [&](llvm::BasicBlock *from) { return !cycle.contains(from); });
      }));
      if (entries.size() > 1)
        addHeader(cycle, entries, slots);
      cycle.remove(entries.front());
      regions.push_back(std::move(cycle));
    }
  }
  slots.repairDominance();
  slots.promote();
}

} // namespace clc::vulkan
