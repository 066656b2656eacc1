// Keeps a work-item's bad accesses in registers until it ends. Intel's CPU runtime 2026 runs
// several work-items in one vector, and a call in their loops, even one that is never made, can
// make them a hundred times as slow. A GPU has too few registers for this.

#ifndef CLC_TRANSFORMS_BOUNDS_LATEREPORTS_H
#define CLC_TRANSFORMS_BOUNDS_LATEREPORTS_H

#include "Transforms/Bounds/Reporter.h"

namespace clc::transforms {

/// Its values go into new variables of the kernel, which are then to be promoted.
class LateReports {
public:
  /// With more, the variables would cost more than they save.
  static constexpr std::size_t mostPlaces = 64;

  explicit LateReports(llvm::Function &kernel) : kernel(kernel) {}

  /// Adds the code that keeps it, before the access.
  void keep(llvm::Instruction &access, const Violation &violation);
  /// Adds the reports before each return.
  void reportAll(Reporter &reporter);

private:
  struct Place {
    llvm::DebugLoc location;
    Violation violation;
    llvm::AllocaInst *hasHappened = nullptr;
    /// For each part that is not at hand when the kernel returns, the variable that has it.
    llvm::AllocaInst *parts[std::size(violationParts)] = {};
  };

  llvm::AllocaInst *addVariable(llvm::Type *type);
  void reportBefore(llvm::Instruction &exit, Reporter &reporter);

  llvm::Function &kernel;
  std::vector<Place> places;
};

} // namespace clc::transforms

#endif
