// Nests the branches of a function whose loops have one entry each. No block is copied, and
// work-items meet again at the first block that they all reach, so barriers stay whole.
//
// Each block gets a place in a tree. It stands inside the branch that alone leads to it, or else
// follows the innermost construct that holds all its predecessors and that lies in no loop but its
// own. An edge that is no plain branch sets a selector, and the followers on its way test that.

#include "Backend/Vulkan/Flow/Slots.h"
#include "Backend/Vulkan/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <deque>
#include <map>
#include <set>

namespace clc::vulkan {
namespace {

using llvm::BasicBlock;

/// SPIR-V allows 1023 levels, but lavapipe ignores the branches beyond 80. Loops and early returns
/// add to these.
constexpr unsigned deepestNesting = 48;
/// Mesa nests all that follows a return one level deeper.
constexpr unsigned mostEarlyReturns = 24;

struct Node {
  BasicBlock *block;
  unsigned number;
  /// The loop within which its followers run.
  llvm::Loop *context;
  /// Set if this stands for all of the loop whose header `block` is.
  Node *header = nullptr;
  Node *parent = nullptr;
  unsigned depth = 0;
  bool isInBranch = false;
  llvm::SmallVector<Node *> followers = {};
};

/// How a construct ends: in a block without a terminator, for these targets. Or not at all.
struct Flow {
  BasicBlock *open = nullptr;
  std::set<unsigned> targets = {};
};

struct LoopBlocks {
  BasicBlock *start = nullptr;
  BasicBlock *merge = nullptr;
  std::set<unsigned> exits;
  llvm::SmallVector<llvm::AllocaInst *> carried;
};

/// Work-items may leave a kernel apart, but must come back from a call together. These blocks give
/// way to a return wherever they were branched to.
llvm::SmallPtrSet<const BasicBlock *, 2> findEarlyReturns(const llvm::Function &function) {
  llvm::SmallPtrSet<const BasicBlock *, 2> blocks;
  unsigned edges = 0;
  for (const BasicBlock &block : llvm::drop_begin(function))
    if (isKernel(function) && llvm::isa<llvm::ReturnInst>(block.front())) {
      blocks.insert(&block);
      edges += llvm::pred_size(&block);
    }
  return edges <= mostEarlyReturns ? blocks : decltype(blocks)();
}

class Structuriser {
public:
  explicit Structuriser(llvm::Function &function)
      : function(function), builder(function.getContext()), dominators(function), loops(dominators),
        slots(function), earlyReturns(findEarlyReturns(function)) {}

  void run() {
    findLastBranches();
    for (BasicBlock *block : llvm::ReversePostOrderTraversal(&function))
      if (!onlyReturns(*block))
        addNode(*block);
    BasicBlock *entry = &function.getEntryBlock();
    last = entry;
    place(*nodeOf.lookup(entry), nullptr);
    for (BasicBlock &block : llvm::make_early_inc_range(function))
      if (onlyReturns(block) && llvm::pred_empty(&block))
        block.eraseFromParent();
    replacePhis();
    slots.repairDominance();
    endLivesAtLoops();
    slots.promote();
  }

private:
  bool onlyReturns(const BasicBlock &block) const { return earlyReturns.contains(&block); }

  static Node *commonAncestor(Node *first, Node *second) {
    while (first != second)
      if (first->depth > second->depth)
        first = first->parent;
      else
        second = second->parent;
    return first;
  }

  Node &innermost(BasicBlock *block) {
    Node &node = *nodeOf.lookup(block);
    return node.header ? *node.header : node;
  }

  /// A branch leaves a loop at once only if the rest of the round touches no memory. After another
  /// `break` or `return`, lavapipe 26 would load through a pointer that the loop has found null.
  void findLastBranches() {
    for (llvm::Loop *loop : loops.getLoopsInPreorder()) {
      for (BasicBlock *block = loop->getLoopLatch(); block && loops.getLoopFor(block) == loop;) {
        lastBranches.insert(block);
        BasicBlock *before = block->getSinglePredecessor();
        bool isPure = llvm::none_of(*block, std::mem_fn(&llvm::Instruction::mayReadOrWriteMemory));
        block = before && isPure && loop->isLoopExiting(before) ? before : nullptr;
      }
      llvm::SmallVector<llvm::Loop::Edge> exits;
      loop->getExitEdges(exits);
      for (auto [from, to] : exits)
        if (onlyReturns(*to) && llvm::is_contained(llvm::successors(from), to)) {
          from->getTerminator()->replaceSuccessorWith(to, at(newBlock()).GetInsertBlock());
          builder.CreateBr(to);
        }
    }
  }

  void addNode(BasicBlock &block) {
    llvm::Loop *loop = loops.getLoopFor(&block);
    bool isHeader = loops.isLoopHeader(&block);
    Node &node = nodes.emplace_back(Node{&block, static_cast<unsigned>(nodeOf.size()),
                                         isHeader ? loop->getParentLoop() : loop});
    llvm::SmallVector<BasicBlock *> sources;
    for (BasicBlock *from : llvm::predecessors(&block))
      if (!isHeader || !loop->contains(from)) {
        sources.push_back(from);
        node.parent =
            node.parent ? commonAncestor(node.parent, &innermost(from)) : &innermost(from);
      }
    if (Node *nearest = node.parent) {
      while (node.parent->context != node.context)
        node.parent = node.parent->parent;
      if (node.parent->depth >= deepestNesting)
        node.parent =
            &innermost(node.context ? node.context->getHeader() : &function.getEntryBlock());
      node.depth = node.parent->depth + 1;
      node.isInBranch = node.parent == nearest && sources.size() == 1 &&
                        !sources[0]->getUniqueSuccessor() &&
                        llvm::none_of(llvm::successors(sources[0]),
                                      [&](BasicBlock *to) { return onlyReturns(*to); });
      if (!node.isInBranch)
        node.parent->followers.push_back(&node);
    }
    if (isHeader)
      node.header =
          &nodes.emplace_back(Node{&block, node.number, loop, nullptr, &node, node.depth + 1});
    nodeOf[&block] = &node;
  }

  BasicBlock *newBlock() { return BasicBlock::Create(function.getContext(), "", &function); }

  /// SPIR-V wants each block after those that dominate it.
  BasicBlock *enter(BasicBlock *block) {
    block->moveAfter(std::exchange(last, block));
    return block;
  }

  Builder &at(BasicBlock *block) {
    builder.SetInsertPoint(block);
    return builder;
  }

  void mark(BasicBlock *header, llvm::StringRef marker, llvm::ArrayRef<BasicBlock *> blocks) {
    llvm::SmallVector<llvm::Value *> addresses;
    for (BasicBlock *block : blocks)
      addresses.push_back(llvm::BlockAddress::get(block));
    at(header).CreateCall(function.getParent()->getOrInsertFunction(
                              marker, signatureFor(builder.getVoidTy(), addresses)),
                          addresses);
  }

  using Side = llvm::function_ref<Flow(BasicBlock *)>;

  Flow select(BasicBlock *header, llvm::Value *condition, Side ifTrue, Side ifFalse) {
    BasicBlock *starts[] = {newBlock(), newBlock()};
    Flow both{newBlock()};
    mark(header, selectionMarker, both.open);
    builder.CreateCondBr(condition, starts[0], starts[1]);
    for (BasicBlock *start : starts)
      if (Flow side = (start == starts[0] ? ifTrue : ifFalse)(enter(start)); side.open) {
        at(side.open).CreateBr(both.open);
        both.targets.merge(side.targets);
      }
    return closeIfDead(std::move(both));
  }

  Flow closeIfDead(Flow flow) {
    enter(flow.open);
    if (flow.targets.empty())
      at(std::exchange(flow.open, nullptr)).CreateUnreachable();
    return flow;
  }

  /// Those who are bound for `target` do `chosen`, and the others `rest`.
  Flow dispatch(Flow flow, unsigned target, Side chosen, llvm::function_ref<Flow(Flow)> rest) {
    flow.targets.erase(target);
    if (flow.targets.empty())
      return chosen(flow.open);
    llvm::Value *next = at(flow.open).CreateLoad(builder.getInt32Ty(), slots.selector);
    return select(flow.open, builder.CreateICmpEQ(next, builder.getInt32(target)), chosen,
                  [&](BasicBlock *open) {
                    return rest({open, std::move(flow.targets)});
                  });
  }

  Flow place(Node &node, BasicBlock *open) {
    Flow flow = node.header ? placeLoop(*node.header, open) : placeBlock(*node.block, open);
    for (Node *follower : node.followers)
      flow = dispatch(
          std::move(flow), follower->number,
          [&](BasicBlock *start) { return place(*follower, start); },
          [](Flow others) { return others; });
    return flow;
  }

  Flow placeBlock(BasicBlock &block, BasicBlock *open) {
    if (open)
      at(open).CreateBr(enter(&block));
    auto *branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
    if (!branch)
      return {};
    llvm::Value *condition = block.getUniqueSuccessor() ? nullptr : branch->getCondition();
    BasicBlock *first = branch->getSuccessor(0);
    BasicBlock *second = branch->getSuccessor(condition ? 1 : 0);
    branch->eraseFromParent();
    if (!condition)
      return follow(block, *first, &block);
    return select(
        &block, condition, [&](BasicBlock *start) { return follow(block, *first, start); },
        [&](BasicBlock *start) { return follow(block, *second, start); });
  }

  Flow follow(BasicBlock &from, BasicBlock &to, BasicBlock *open) {
    Node *target = nodeOf.lookup(&to);
    if (!target) {
      at(open).CreateRetVoid();
      return {};
    }
    if (llvm::Loop *loop = loops.getLoopFor(&from); loop && open != &from)
      loop->addBasicBlockToLoop(open, loops);
    slots.send(at(open), from, to);
    if (target->isInBranch && target->parent->block == &from)
      return place(*target, open);
    at(open).CreateStore(builder.getInt32(target->number), slots.selector);
    Flow flow{open, {target->number}};
    bool isBreak = lastBranches.contains(&from) && !loops.getLoopFor(&from)->contains(&to);
    return isBreak ? leave(*loops.getLoopFor(&from), std::move(flow)) : flow;
  }

  Flow leave(llvm::Loop &loop, Flow flow) {
    at(flow.open).CreateBr(loopBlocks[&loop].merge);
    loopBlocks[&loop].exits.merge(flow.targets);
    return {};
  }

  Flow placeLoop(Node &body, BasicBlock *open) {
    BasicBlock *header = enter(newBlock());
    BasicBlock *latch = newBlock();
    LoopBlocks &blocks = loopBlocks[body.context];
    blocks.start = enter(newBlock());
    blocks.merge = newBlock();
    at(open).CreateBr(header);
    mark(header, loopMarker, {blocks.merge, latch});
    builder.CreateBr(blocks.start);
    Flow again = dispatch(
        place(body, blocks.start), body.number,
        [&](BasicBlock *start) {
          return Flow{start, {body.number}};
        },
        [&](Flow others) { return leave(*body.context, std::move(others)); });
    at(again.open).CreateBr(enter(latch));
    at(latch).CreateBr(header);
    return closeIfDead({blocks.merge, std::move(blocks.exits)});
  }

  void replacePhis() {
    for (auto &[loop, blocks] : loopBlocks)
      blocks.carried = slots.slotsOf(*loop->getHeader());
    for (BasicBlock &block : function) {
      builder.SetInsertPoint(&block, block.getFirstInsertionPt());
      llvm::SmallVector<llvm::Value *> values = slots.receive(builder, block);
      for (llvm::AllocaInst *slot : slots.slotsOf(block))
        clear(builder, *slot);
      for (llvm::Value *value : values) {
        block.front().replaceAllUsesWith(value);
        block.front().eraseFromParent();
      }
    }
  }

  /// Only a header's own phis carry values into the next round. A path that the selector rules out
  /// would seem to carry the others too, and cost registers.
  void endLivesAtLoops() {
    for (llvm::AllocaInst *slot : slots.all) {
      llvm::SetVector<llvm::Loop *> around;
      for (llvm::User *user : slot->users())
        if (auto *store = llvm::dyn_cast<llvm::StoreInst>(user))
          for (llvm::Loop *loop = loops.getLoopFor(store->getParent()); loop;
               loop = loop->getParentLoop())
            around.insert(loop);
      for (llvm::Loop *loop : around)
        if (LoopBlocks &blocks = loopBlocks[loop]; !llvm::is_contained(blocks.carried, slot)) {
          builder.SetInsertPoint(&blocks.start->front());
          clear(builder, *slot);
        }
    }
  }

  llvm::Function &function;
  Builder builder;
  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  Slots slots;
  llvm::SmallPtrSet<const BasicBlock *, 2> earlyReturns;
  std::deque<Node> nodes;
  llvm::DenseMap<BasicBlock *, Node *> nodeOf;
  std::map<llvm::Loop *, LoopBlocks> loopBlocks;
  llvm::DenseSet<BasicBlock *> lastBranches;
  BasicBlock *last = nullptr;
};

} // namespace

void structure(llvm::Function &function) {
  llvm::EliminateUnreachableBlocks(function);
  Structuriser(function).run();
  for (BasicBlock &block : llvm::make_early_inc_range(function))
    if (BasicBlock *before = block.getSinglePredecessor();
        before && !block.hasAddressTaken() && !mergeOfLoop(*before))
      llvm::MergeBlockIntoPredecessor(&block);
  transforms::removeDeadInstructions(function);
}

} // namespace clc::vulkan
