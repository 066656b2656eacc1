// Declares the functions of Passes.def.

#ifndef CLC_BACKEND_PTX_PASSES_H
#define CLC_BACKEND_PTX_PASSES_H

#include "Backend/Lift/Passes.h"
#include "Backend/PTX/Conventions.h"

namespace clc::ptx {

#define SHARED_PASS(name, function, reason)
#define PASS(name, function, Signature, reason) Signature function;
#include "Backend/PTX/Passes.def"

/// What the module's variables take of constant memory, with what the driver reserves.
std::uint64_t constantBytes(const llvm::Module &module);

/// Whether tables or strings are still in constant memory that must be in global memory. One can't
/// move alone if its address escapes, so all that is `constant` must then be read as global. Inline
/// assembly that names the space rules that out.
bool shouldMoveAllConstants(const llvm::Module &module);

/// These take IR with opaque pointers, for NVPTX.
std::span<const transforms::Pass> allPasses();

/// Constant memory that a module's own variables may fill.
constexpr std::uint64_t constantMemorySize = 64 << 10;
/// The driver keeps these bytes at the start of constant and of shared memory free.
constexpr std::uint64_t reservedForNull = 4;

} // namespace clc::ptx

#endif
