// LLVM's code generator for NVPTX.

#ifndef CLC_BACKEND_PTX_WRITE_H
#define CLC_BACKEND_PTX_WRITE_H

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace clc::ptx {

/// Errors go to the handler of the module's context.
std::string write(llvm::Module &module, unsigned generation);

} // namespace clc::ptx

#endif
