// LLVM's code generator for NVPTX.

#ifndef CLC_BACKEND_PTX_WRITE_H
#define CLC_BACKEND_PTX_WRITE_H

#include <memory>
#include <string>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace clc::ptx {

std::unique_ptr<llvm::TargetMachine> makeMachine();

/// Sets the triple and the data layout.
void setTarget(llvm::Module &module);

/// Errors go to the handler of the module's context.
std::string write(llvm::Module &module);

} // namespace clc::ptx

#endif
