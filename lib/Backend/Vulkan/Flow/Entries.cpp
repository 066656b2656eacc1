// A loop with several entries gets a new header, which sends each work-item on to its own. A round
// still begins at the entry that comes first in the source, so a barrier stays in one round for
// all. Cycles that nest very deeply, as a state machine's do, become one loop in the same way.

#include "Backend/Vulkan/Flow/Slots.h"
#include "Backend/Vulkan/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace clc::vulkan {
namespace {

/// lavapipe ignores loops that nest beyond 80.
constexpr unsigned deepestLoop = 16;
/// Each level must pass on all who leave for an outer one. With several entries that is most of
/// them, and drivers take minutes for a deep nest of those.
constexpr unsigned deepestWithSeveralEntries = 4;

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

using EdgeTest = llvm::function_ref<bool(llvm::BasicBlock *from, llvm::BasicBlock *to)>;

/// The blocks of the cycle to which such an edge leads.
llvm::SmallVector<llvm::BasicBlock *> targetsOf(const Blocks &cycle, EdgeTest isWanted) {
  return llvm::to_vector(llvm::make_filter_range(cycle, [&](llvm::BasicBlock *to) {
    return llvm::any_of(llvm::predecessors(to),
                        [&](llvm::BasicBlock *from) { return isWanted(from, to); });
  }));
}

void addHeader(llvm::ArrayRef<llvm::BasicBlock *> entries, EdgeTest startsRound, Slots &slots) {
  llvm::Function &function = *entries.front()->getParent();
  auto newBlock = [&] { return llvm::BasicBlock::Create(function.getContext(), "", &function); };
  llvm::BasicBlock *header = newBlock();
  for (unsigned number = 0; number < entries.size(); ++number)
    for (llvm::BasicBlock *from :
         Blocks(llvm::pred_begin(entries[number]), llvm::pred_end(entries[number]))) {
      if (!startsRound(from, entries[number]))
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

/// Leaves no cycle within, as each edge that does not lead forwards starts a new round.
void flatten(const Blocks &cycle, Slots &slots) {
  llvm::DenseMap<llvm::BasicBlock *, std::size_t> places;
  for (llvm::BasicBlock *block : cycle)
    places.try_emplace(block, places.size() + 1);
  auto startsRound = [&](llvm::BasicBlock *from, llvm::BasicBlock *to) {
    return !cycle.contains(from) || places.lookup(from) >= places.lookup(to);
  };
  addHeader(targetsOf(cycle, startsRound), startsRound, slots);
}

/// Work-items that wait for each other must count their rounds alike.
bool meets(const llvm::BasicBlock *block) {
  return llvm::any_of(*block, [](const llvm::Instruction &instruction) {
    const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    llvm::StringRef name = Spelling(instruction).name();
    return name.empty() ? call && call->isConvergent()
                        : name == "ControlBarrier" || name.contains("GroupNonUniform");
  });
}

bool needsNewHeaders(llvm::Function &function) {
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  llvm::ReversePostOrderTraversal<llvm::Function *> order(&function);
  return llvm::containsIrreducibleCFG<llvm::BasicBlock *>(order, loops) ||
         llvm::any_of(order, [&](auto *block) { return loops.getLoopDepth(block) > deepestLoop; });
}

} // namespace

void giveLoopsOneEntry(llvm::Function &function) {
  if (!needsNewHeaders(function))
    return;
  Slots slots(function);
  std::vector<std::pair<Blocks, unsigned>> regions(1);
  for (llvm::BasicBlock &block : function)
    regions[0].first.insert(&block);
  while (!regions.empty()) {
    std::vector<Blocks> cycles = cyclesIn(regions.back().first);
    unsigned depth = regions.back().second + 1;
    regions.pop_back();
    for (Blocks &cycle : cycles) {
      auto enters = [&](llvm::BasicBlock *from, auto *) { return !cycle.contains(from); };
      auto entries = targetsOf(cycle, enters);
      if (depth >= (entries.size() > 1 ? deepestWithSeveralEntries : deepestLoop) &&
          llvm::none_of(cycle, meets)) {
        flatten(cycle, slots);
        continue;
      }
      auto startsRound = [&](llvm::BasicBlock *from, llvm::BasicBlock *to) {
        return to == entries.front() || enters(from, to);
      };
      if (entries.size() > 1)
        addHeader(entries, startsRound, slots);
      cycle.remove(entries.front());
      regions.emplace_back(std::move(cycle), depth);
    }
  }
  slots.repairDominance();
  slots.promote();
}

} // namespace clc::vulkan
