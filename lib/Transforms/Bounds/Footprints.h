// Which memory an instruction or a call of a builtin touches.

#ifndef CLC_TRANSFORMS_BOUNDS_FOOTPRINTS_H
#define CLC_TRANSFORMS_BOUNDS_FOOTPRINTS_H

#include "Transforms/Bounds/Reporter.h"

namespace clc::transforms {

struct Footprint {
  bounds::Access access;
  llvm::Value *pointer;
  llvm::Value *start; ///< In bytes after the pointer.
  llvm::Value *bytes;
};

/// What is not constant is computed before the instruction.
llvm::SmallVector<Footprint, 2> footprintsOf(llvm::Instruction &instruction);

/// For a call of write_image, one for each coordinate; otherwise none.
llvm::SmallVector<Violation, 3> imageViolationsOf(llvm::Instruction &instruction,
                                                  Reporter &reporter);

/// For a call without footprints: whether it may touch memory all the same.
bool hidesAccesses(const llvm::Instruction &instruction);

/// The operand of an asynchronous copy that counts its elements; null for other instructions.
llvm::Use *copyCountOf(llvm::Instruction &instruction);

} // namespace clc::transforms

#endif
