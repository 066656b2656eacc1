// Which local and private objects a kernel's pointers can't tell apart. Those share an array, in
// which a pointer is an offset. No pointer's type plays a part.

#ifndef CLC_BACKEND_VULKAN_MEMORY_REGIONS_H
#define CLC_BACKEND_VULKAN_MEMORY_REGIONS_H

#include "Backend/Vulkan/Conventions.h"

#include <vector>

namespace clc::vulkan {

struct Region {
  /// Variables, and the calls of LocalArgument.
  llvm::SmallVector<llvm::Value *> locals;
  llvm::SmallVector<llvm::Value *> privates;
  /// Loads, stores and atomics.
  llvm::SmallVector<llvm::Instruction *> accesses;
  bool mayBeGlobal = false;
  /// A power of two of which every offset is a multiple, if the objects start at one.
  std::uint64_t stride = 8;
};

/// The kernel shares no function with another, and has no constant expressions.
std::vector<Region> findRegions(llvm::Function &kernel);

/// The operand that says where, or null for an instruction that is no access.
llvm::Use *accessedPointer(llvm::Instruction &instruction);

/// Whether it is a local, private or generic pointer.
inline bool mayPointIntoArray(const llvm::Value *value) {
  const auto *type = llvm::dyn_cast<llvm::PointerType>(value->getType());
  return type && llvm::is_contained({GenericSpace, SharedSpace, StackSpace},
                                    AddressSpace(type->getAddressSpace()));
}

} // namespace clc::vulkan

#endif
