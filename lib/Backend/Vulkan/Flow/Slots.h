// Keeps values in variables while the flow of control is rewired around them.

#ifndef CLC_BACKEND_VULKAN_FLOW_SLOTS_H
#define CLC_BACKEND_VULKAN_FLOW_SLOTS_H

#include "Backend/Vulkan/Conventions.h"

namespace clc::vulkan {

/// A work-item is on its way to one block at a time, so the phis of all blocks share their slots.
/// With a slot for each phi, the new phis would grow with the square of the graph.
class Slots {
public:
  explicit Slots(llvm::Function &function);

  /// Stores what the phis of `to` take from `from`.
  void send(Builder &builder, llvm::BasicBlock &from, llvm::BasicBlock &to);
  /// Loads it for each phi of the block, in order.
  llvm::SmallVector<llvm::Value *> receive(Builder &builder, llvm::BasicBlock &block);
  llvm::SmallVector<llvm::AllocaInst *> slotsOf(llvm::BasicBlock &block);

  /// Gives a slot to each value that no longer dominates its uses.
  void repairDominance();
  /// Brings the values back, with new phis.
  void promote();

  std::vector<llvm::AllocaInst *> all;
  /// For the number of the block that is to run next.
  llvm::AllocaInst *selector;

private:
  llvm::AllocaInst *add(llvm::Type *type);

  llvm::Function &function;
  llvm::DenseMap<llvm::Type *, llvm::SmallVector<llvm::AllocaInst *>> byType;
};

/// Says that nothing reads what the slot holds.
inline void clear(Builder &builder, llvm::AllocaInst &slot) {
  builder.CreateStore(llvm::UndefValue::get(slot.getAllocatedType()), &slot);
}

} // namespace clc::vulkan

#endif
