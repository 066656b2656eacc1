// Declares the functions of Passes.def.

#ifndef CLC_BACKEND_PTX_PASSES_H
#define CLC_BACKEND_PTX_PASSES_H

#include "Backend/PTX/Conventions.h"
#include "Transforms/PassTable.h"
#include "Transforms/Rewrite.h"

#include <llvm/IR/Module.h>

namespace clc::ptx {

using transforms::PassOptions;
using transforms::rewriteEach;

using OnFunction = void(llvm::Function &); ///< Called for each definition.
using OnModule = void(llvm::Module &);
using WithOptions = void(llvm::Module &, const PassOptions &);

#define PASS(name, function, Signature, reason) Signature function;
#include "Backend/PTX/Passes.def"

/// These take IR with opaque pointers, for NVPTX.
std::span<const transforms::Pass> allPasses();

/// Constant memory that a module's own variables may fill.
constexpr std::uint64_t constantMemorySize = 64 << 10;
/// The driver keeps these bytes at the start of constant and of shared memory free.
constexpr std::uint64_t reservedForNull = 4;

} // namespace clc::ptx

#endif
