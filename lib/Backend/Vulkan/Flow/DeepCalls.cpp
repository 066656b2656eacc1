// lavapipe inlines every call, and then ignores what nests more than 80 levels deep. Flow is
// flattened only within a function, so a kernel whose levels would add up to that becomes one.

#include "Backend/Vulkan/Passes.h"

#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

namespace clc::vulkan {
namespace {

/// Later passes may add a few.
constexpr std::size_t mostLevels = 72;

/// Only structuring tells, so this tries it on a copy.
std::size_t levelsWithin(llvm::Function &function) {
  llvm::ValueToValueMapTy copied;
  llvm::Function &copy = *llvm::CloneFunction(&function, copied);
  giveLoopsOneEntry(copy);
  structure(copy);
  llvm::SmallVector<const llvm::BasicBlock *> merges;
  std::size_t deepest = 0, returns = 0;
  for (llvm::BasicBlock &block : copy) {
    if (!merges.empty() && merges.back() == &block)
      merges.pop_back();
    for (llvm::StringRef marker : {selectionMarker, loopMarker})
      if (const llvm::BasicBlock *merge = mergeOf(block, marker))
        merges.push_back(merge);
    deepest = std::max(deepest, merges.size() + returns);
    // Mesa nests all that follows a return.
    returns += llvm::isa<llvm::ReturnInst>(block.getTerminator());
  }
  copy.eraseFromParent();
  return deepest;
}

/// The highest sum of the functions' own levels along a chain of calls.
struct Chains {
  std::size_t levelsFrom(llvm::Function &function) {
    if (auto found = known.find(&function); found != known.end())
      return found->second;
    std::size_t below = 0;
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (llvm::Function *callee = definitionCalledBy(instruction))
        below = std::max(below, levelsFrom(*callee));
    below += ownLevels(function);
    return known[&function] = below;
  }

  std::size_t (*ownLevels)(llvm::Function &);
  std::map<const llvm::Function *, std::size_t> known = {};
};

} // namespace

void inlineDeepCalls(llvm::Module &module) {
  Chains estimate{[](llvm::Function &each) { return 2 * each.size(); }}, exact{levelsWithin};
  bool inlines = false;
  for (llvm::Function &kernel : module) {
    if (!isKernel(kernel) || estimate.levelsFrom(kernel) <= mostLevels)
      continue;
    llvm::SmallVector<llvm::Function *> functions = functionsOf(kernel);
    if (functions.size() == 1 || exact.levelsFrom(kernel) <= mostLevels)
      continue;
    for (llvm::Function *function : llvm::drop_begin(functions))
      alwaysInline(*function);
    inlines = true;
  }
  if (inlines)
    inlineAndTidy(module);
}

} // namespace clc::vulkan
