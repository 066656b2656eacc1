// Runs LLVM's own passes with the costs of a GPU.

#ifndef CLC_BACKEND_LIFT_PIPELINE_H
#define CLC_BACKEND_LIFT_PIPELINE_H

#include <llvm/IR/PassManager.h>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace clc::lift {

void runPipeline(llvm::Module &module,
                 llvm::function_ref<llvm::ModulePassManager(llvm::PassBuilder &)> make);

} // namespace clc::lift

#endif
