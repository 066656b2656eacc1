// Runs LLVM's own passes with the costs of a GPU.

#ifndef CLC_BACKEND_LIFT_PIPELINE_H
#define CLC_BACKEND_LIFT_PIPELINE_H

#include <llvm/IR/PassManager.h>

namespace clc::lift {

void runPipeline(llvm::Module &module, llvm::ModulePassManager passes);

} // namespace clc::lift

#endif
