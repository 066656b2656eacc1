// From a finished SPIR-V module to LLVM IR for NVPTX.

#ifndef CLC_BACKEND_PTX_READ_READ_H
#define CLC_BACKEND_PTX_READ_READ_H

#include "SPIRV/Module.h"
#include "Worker/Job.h"

namespace llvm {
class Module;
} // namespace llvm

namespace clc::ptx {

/// Adds the kernels of a valid module, and what they reach, to `output`, which has its data layout
/// already. Builtins become calls of the library. Errors say what has no form in PTX, and where.
Diagnostics readKernels(const spirv::Module &input, const Job &job, llvm::Module &output);

} // namespace clc::ptx

#endif
