// The text of a module that has been through Passes.def.

#ifndef CLC_BACKEND_PTX_WRITE_WRITE_H
#define CLC_BACKEND_PTX_WRITE_WRITE_H

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace clc::ptx {

/// `generation` is the oldest GPU that must run it. Errors go to the module's context.
std::string write(llvm::Module &module, unsigned generation);

} // namespace clc::ptx

#endif
