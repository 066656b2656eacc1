// From a finished module back to the IR that the front end would give, so that -fcheck-bounds can
// check a program that has no source.

#ifndef CLC_BACKEND_SPIRV_READBACK_H
#define CLC_BACKEND_SPIRV_READBACK_H

#include "Support/Diagnostics.h"
#include "Worker/Job.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace clc::backend {

/// Specialization constants take their defaults. Each access has a debug location: its line, or
/// else a number of its own in bounds::fileWithoutLines. On some failures the translator ends the
/// process.
Result<std::unique_ptr<llvm::Module>> readBack(const TextFile &file, llvm::LLVMContext &context);

} // namespace clc::backend

#endif
