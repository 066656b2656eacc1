// One load, store or atomic, in the words of the memory that it reaches.

#ifndef CLC_BACKEND_VULKAN_MEMORY_ACCESS_H
#define CLC_BACKEND_VULKAN_MEMORY_ACCESS_H

#include "Backend/Vulkan/Conventions.h"

namespace clc::vulkan {

/// Where an access starts.
struct Place {
  /// Null for device memory.
  llvm::GlobalVariable *array = nullptr;
  /// An address, or the offset in the array.
  llvm::Value *position = nullptr;
  /// The bytes that one step of `position` stands for.
  std::uint64_t stride = 1;
};

/// The bytes of the largest pieces that the access can be made of.
unsigned pieceSizeOf(llvm::Instruction &access, const NativeTypes &native);

/// Replaces the access.
void lowerAccess(llvm::Instruction &access, const Place &place, const NativeTypes &native);

} // namespace clc::vulkan

#endif
