// Keeps values in variables while the flow of control is rewired around them.

#ifndef CLC_BACKEND_VULKAN_FLOW_SLOTS_H
#define CLC_BACKEND_VULKAN_FLOW_SLOTS_H

#include "Backend/Vulkan/Conventions.h"

namespace clc::vulkan {

class Slots {
public:
  /// Takes all phis out of the function.
  explicit Slots(llvm::Function &function);

  /// One for the number of the block that is to run next.
  llvm::AllocaInst *addSelector();
  /// Gives a slot to each value that no longer dominates its uses.
  void repairDominance();
  /// Brings the values back, with new phis.
  void promote();

  struct Slot {
    llvm::AllocaInst *variable;
    /// The block of its phi, if it had one.
    llvm::BasicBlock *phiBlock = nullptr;
  };
  std::vector<Slot> all;

private:
  llvm::Function &function;
};

} // namespace clc::vulkan

#endif
