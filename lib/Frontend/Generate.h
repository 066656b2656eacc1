// The stages that need Clang: from source to legal, optimised IR.

#ifndef CLC_FRONTEND_GENERATE_H
#define CLC_FRONTEND_GENERATE_H

#include "Frontend/Frontend.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

namespace clc::frontend {

struct Generated {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module; ///< Null on an error, or if the job asks for no code.
  std::vector<std::string> strings;     ///< To become OpStrings.
};

/// Fills in all of `result` but the output, and that too for -E.
void generate(const Job &job, const StageCallback &enterStage, JobResult &result,
              Generated &generated);

} // namespace clc::frontend

#endif
