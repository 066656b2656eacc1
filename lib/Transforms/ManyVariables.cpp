// For each variable that it promotes, LLVM searches all blocks in which it is live, and it copies
// the values of all variables at each branch. In a function with thousands of both, that takes
// minutes and gigabytes. This places phis by dominance frontiers alone, which takes linear time
// there, and leaves the dead ones to the optimiser.

#include "Transforms/Passes.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace clc::transforms {
namespace {

/// Variables times blocks.
constexpr std::size_t leastWork = 100'000;

using Blocks = llvm::SmallVector<llvm::BasicBlock *, 2>;
using Variables = std::vector<llvm::AllocaInst *>;

/// LLVM is quick with one store or one block, and it alone keeps debug information.
bool isSlowToPromote(llvm::AllocaInst &variable) {
  if (variable.use_empty() || variable.isUsedByMetadata() || !llvm::isAllocaPromotable(&variable))
    return false;
  unsigned stores = 0;
  bool spansBlocks = false;
  for (const llvm::User *user : variable.users()) {
    if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(user))
      return false;
    stores += llvm::isa<llvm::StoreInst>(user) ? 1 : 0;
    spansBlocks |=
        llvm::cast<llvm::Instruction>(user)->getParent() != variable.user_back()->getParent();
  }
  return stores > 1 && spansBlocks;
}

Variables slowVariables(llvm::Function &function) {
  Variables variables;
  for (llvm::Instruction &instruction : function.getEntryBlock())
    if (auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
        variable && isSlowToPromote(*variable))
      variables.push_back(variable);
  return variables;
}

class Promoter {
public:
  explicit Promoter(llvm::Function &function) : tree(function) {
    for (llvm::BasicBlock &join : function)
      for (llvm::BasicBlock *predecessor : llvm::predecessors(&join))
        addToFrontiers(join, *predecessor);
  }

  void promote(const Variables &variables) {
    for (llvm::AllocaInst *variable : variables) {
      placePhis(*variable);
      values[variable] = llvm::UndefValue::get(variable->getAllocatedType());
    }
    // For each block on the way down from the entry, the size of `overwritten` before it.
    std::vector<std::size_t> marks;
    for (const llvm::DomTreeNode *node : llvm::depth_first(tree.getRootNode())) {
      if (marks.size() > node->getLevel())
        restoreValues(marks[node->getLevel()]);
      marks.resize(node->getLevel());
      marks.push_back(overwritten.size());
      rename(*node->getBlock());
    }
    for (llvm::AllocaInst *variable : variables)
      variable->eraseFromParent();
  }

private:
  void addToFrontiers(llvm::BasicBlock &join, llvm::BasicBlock &predecessor) {
    for (const llvm::DomTreeNode *node = tree[&predecessor]; node != tree[&join]->getIDom();
         node = node->getIDom()) {
      Blocks &frontier = frontiers[node->getBlock()];
      if (!frontier.empty() && frontier.back() == &join)
        break;
      frontier.push_back(&join);
    }
  }

  void placePhis(llvm::AllocaInst &variable) {
    Blocks pending;
    for (llvm::User *user : variable.users())
      if (auto *store = llvm::dyn_cast<llvm::StoreInst>(user))
        pending.push_back(store->getParent());
    llvm::SmallPtrSet<llvm::BasicBlock *, 8> joins;
    while (!pending.empty())
      for (llvm::BasicBlock *join : frontiers[pending.pop_back_val()])
        if (joins.insert(join).second) {
          llvm::IRBuilder<> builder(join, join->begin());
          phis[join].emplace_back(builder.CreatePHI(variable.getAllocatedType(), 2), &variable);
          pending.push_back(join);
        }
  }

  void rename(llvm::BasicBlock &block) {
    for (auto [phi, variable] : phis[&block])
      assign(variable, phi);
    for (llvm::Instruction &access : llvm::make_early_inc_range(block)) {
      llvm::Value *variable = llvm::getLoadStorePointerOperand(&access);
      if (!variable || !values.count(variable))
        continue;
      if (auto *store = llvm::dyn_cast<llvm::StoreInst>(&access))
        assign(variable, store->getValueOperand());
      else
        access.replaceAllUsesWith(values[variable]);
      access.eraseFromParent();
    }
    for (llvm::BasicBlock *successor : llvm::successors(&block))
      for (auto [phi, variable] : phis[successor])
        phi->addIncoming(values[variable], &block);
  }

  void assign(llvm::Value *variable, llvm::Value *value) {
    overwritten.emplace_back(variable, std::exchange(values[variable], value));
  }

  void restoreValues(std::size_t mark) {
    for (; overwritten.size() > mark; overwritten.pop_back())
      values[overwritten.back().first] = overwritten.back().second;
  }

  llvm::DominatorTree tree;
  llvm::DenseMap<llvm::BasicBlock *, Blocks> frontiers;
  llvm::DenseMap<llvm::BasicBlock *, std::vector<std::pair<llvm::PHINode *, llvm::Value *>>> phis;
  llvm::DenseMap<llvm::Value *, llvm::Value *> values; ///< Of each variable, at this point.
  std::vector<std::pair<llvm::Value *, llvm::Value *>> overwritten;
};

} // namespace

void promoteManyVariables(llvm::Module &module, const PassOptions &options) {
  if (options.optLevel == OptLevel::O0)
    return;
  for (llvm::Function &function : module) {
    if (function.isDeclaration() || function.hasOptNone() ||
        slowVariables(function).size() * function.size() < leastWork)
      continue;
    llvm::removeUnreachableBlocks(function);
    Promoter(function).promote(slowVariables(function));
  }
}

} // namespace clc::transforms
