#include "Backend/Vulkan/Flow/Slots.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace clc::vulkan {
namespace {

/// No phi can hold one.
void repeatPointersAtUses(llvm::Function &function) {
  for (llvm::Instruction &user : llvm::instructions(function))
    for (llvm::Use &operand : user.operands())
      if (auto *pointer = llvm::dyn_cast<llvm::CallInst>(operand);
          pointer && pointer->getType()->isPointerTy() && pointer->getParent() != user.getParent())
        operand.set(Builder(&user).Insert(pointer->clone()));
}

} // namespace

Slots::Slots(llvm::Function &function) : function(function) {
  repeatPointersAtUses(function);
  selector = add(llvm::Type::getInt32Ty(function.getContext()));
}

llvm::AllocaInst *Slots::add(llvm::Type *type) {
  return all.emplace_back(Builder(&function.getEntryBlock().front()).CreateAlloca(type));
}

llvm::SmallVector<llvm::AllocaInst *> Slots::slotsOf(llvm::BasicBlock &block) {
  llvm::SmallVector<llvm::AllocaInst *> slots;
  llvm::SmallDenseMap<llvm::Type *, std::size_t> taken;
  for (const llvm::PHINode &phi : block.phis()) {
    llvm::SmallVector<llvm::AllocaInst *> &known = byType[phi.getType()];
    std::size_t position = taken[phi.getType()]++;
    if (position == known.size())
      known.push_back(add(phi.getType()));
    slots.push_back(known[position]);
  }
  return slots;
}

void Slots::send(Builder &builder, llvm::BasicBlock &from, llvm::BasicBlock &to) {
  for (auto [phi, slot] : llvm::zip(to.phis(), slotsOf(to)))
    builder.CreateStore(phi.getIncomingValueForBlock(&from), slot);
}

llvm::SmallVector<llvm::Value *> Slots::receive(Builder &builder, llvm::BasicBlock &block) {
  llvm::SmallVector<llvm::Value *> values;
  for (llvm::AllocaInst *slot : slotsOf(block))
    values.push_back(builder.CreateLoad(slot->getAllocatedType(), slot));
  return values;
}

void Slots::repairDominance() {
  llvm::DominatorTree dominators(function);
  llvm::SmallVector<llvm::Instruction *> strays;
  for (llvm::Instruction &value : llvm::instructions(function))
    if (llvm::any_of(value.uses(),
                     [&](llvm::Use &use) { return !dominators.dominates(&value, use); }))
      strays.push_back(&value);
  for (llvm::Instruction *value : strays)
    all.push_back(llvm::DemoteRegToStack(*value));
}

void Slots::promote() {
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(all, dominators);
}

} // namespace clc::vulkan
