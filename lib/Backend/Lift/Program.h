// A finished SPIR-V module as LLVM IR, on its way through a back end.

#ifndef CLC_BACKEND_LIFT_PROGRAM_H
#define CLC_BACKEND_LIFT_PROGRAM_H

#include "Backend/Lift/Target.h"
#include "Transforms/PassTable.h"
#include "Worker/Job.h"

#include <llvm/IR/Module.h>

namespace clc::lift {

/// Each step returns whether the next may follow, and says in `errors` what stands in the way.
class Program {
public:
  /// The job's source is a valid module.
  Program(const Job &job, Target &target);

  /// Adds the kernels and what they reach. Builtins become calls of the target's library.
  bool read(bool keepsLines = false);
  bool run(std::span<const transforms::Pass> passes);

  Diagnostics errors;
  spirv::Module input;

private:
  const Job &job;
  Target &target;
  llvm::LLVMContext context;

public:
  llvm::Module module;
};

/// Makes hasOption true for it.
void addOption(llvm::Module &module, llvm::StringRef option);

} // namespace clc::lift

#endif
