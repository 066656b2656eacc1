// What linking must do for entry points.

#ifndef CLC_SPIRV_LINK_KERNELS_H
#define CLC_SPIRV_LINK_KERNELS_H

#include "SPIRV/Link/Symbols.h"

#include <span>

namespace clc::spirv {

/// Renames the kernels that Clang made up, for blocks and global constructors, where two inputs
/// have one of the same name.
void renameGeneratedKernels(std::span<Input> inputs);

/// An entry point can't be called, so one that is gets a new function that calls the old one.
void wrapCalledKernels(Module &module, const Bindings &bindings);

} // namespace clc::spirv

#endif
