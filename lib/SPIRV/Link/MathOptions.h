// The math options of clLinkProgram, and the libraries that are closed to them.

#ifndef CLC_SPIRV_LINK_MATHOPTIONS_H
#define CLC_SPIRV_LINK_MATHOPTIONS_H

#include "SPIRV/Module.h"

#include <span>

namespace clc::spirv {

/// Whether the module is a library that was made without -enable-link-options.
bool hasFixedMath(const Module &module);
void setFixedMath(Module &module, bool isFixed);

/// Marks floating-point arithmetic with what the options allow. Options that SPIR-V can't state
/// are left to the driver.
void applyMathFlags(Module &module, std::span<const std::string> flags);

} // namespace clc::spirv

#endif
