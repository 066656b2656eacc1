#include "Backend/Vulkan/Flow/Slots.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace clc::vulkan {

Slots::Slots(llvm::Function &function) : function(function) {
  for (llvm::BasicBlock &block : function)
    while (auto *phi = llvm::dyn_cast<llvm::PHINode>(&block.front()))
      if (llvm::AllocaInst *variable = llvm::DemotePHIToStack(phi))
        all.push_back({variable, &block});
}

llvm::AllocaInst *Slots::addSelector() {
  Builder builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  return all.emplace_back(Slot{builder.CreateAlloca(builder.getInt32Ty())}).variable;
}

void Slots::repairDominance() {
  llvm::DominatorTree dominators(function);
  llvm::SmallVector<llvm::Instruction *> strays;
  for (llvm::Instruction &value : llvm::instructions(function))
    if (llvm::any_of(value.uses(), [&](llvm::Use &use) {
          return llvm::cast<llvm::Instruction>(use.getUser())->getParent() != value.getParent() &&
                 !dominators.dominates(&value, use);
        }))
      strays.push_back(&value);
  for (llvm::Instruction *value : strays)
    all.push_back({llvm::DemoteRegToStack(*value)});
}

void Slots::promote() {
  std::vector<llvm::AllocaInst *> variables;
  variables.reserve(all.size());
  for (const Slot &slot : all)
    variables.push_back(slot.variable);
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(variables, dominators);
}

} // namespace clc::vulkan
