// The math options of clLinkProgram, and the libraries that are closed to them.

#ifndef CLC_SPIRV_LINK_MATHOPTIONS_H
#define CLC_SPIRV_LINK_MATHOPTIONS_H

#include "SPIRV/Module.h"

#include <span>

namespace clc::spirv {

/// Whether a module is a library, and was made with -enable-link-options.
enum class LibraryMath { NoLibrary, Fixed, Open };

LibraryMath libraryMathOf(const Module &module);
void setLibraryMath(Module &module, LibraryMath math);

/// Marks floating-point arithmetic with what the options allow. Options that SPIR-V can't state
/// are left to the driver.
void applyMathFlags(Module &module, std::span<const std::string> flags);

} // namespace clc::spirv

#endif
