// Traces pointers to the objects that they came from, and computes where in those they point.

#ifndef CLC_TRANSFORMS_BOUNDS_ORIGINS_H
#define CLC_TRANSFORMS_BOUNDS_ORIGINS_H

#include "Transforms/Bounds/Reporter.h"

#include <llvm/ADT/DenseSet.h>

namespace clc::transforms {

/// Values of the running kernel. They are computed beside the pointer and not from its address, so
/// a variable that is used within its bounds can still go into registers.
struct Position {
  llvm::Value *offset, *size; ///< In bytes.
  llvm::Value *object;        ///< Its name, as Reporter::text gives it.
};

/// For one kernel whose calls are inlined. No instruction may be removed while this lives.
class Origins {
public:
  Origins(llvm::Function &kernel, Reporter &reporter, llvm::ArrayRef<llvm::Value *> pointers);

  // These take one of the constructor's pointers.

  /// Whether it may come from where its object is not known, as from memory.
  bool mayBeUnknown(llvm::Value *pointer) const { return unknown.contains(pointer); }
  /// On a path where the object is not known, it is one that allows any access.
  Position positionOf(llvm::Value *pointer);

private:
  Position compute(llvm::Value *pointer);
  Position joinAt(llvm::PHINode &phi);
  Position startOf(llvm::Value *object);

  llvm::Function &kernel;
  Reporter &reporter;
  llvm::DenseSet<llvm::Value *> unknown;
  llvm::DenseMap<llvm::Value *, Position> positions;
};

/// Whether it calls to_global or one of its kin.
bool castsAddressSpace(const llvm::CallInst &call);

/// The name that the source gives a variable or an argument.
llvm::StringRef sourceNameOf(const llvm::Value &object);

} // namespace clc::transforms

#endif
