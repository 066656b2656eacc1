// Names should mean nothing to a driver, but the translator's reader, in PoCL 7.1 and Intel's CPU
// runtime 2026 among others, takes two functions with one OpName for one function.

#ifndef CLC_SPIRV_LINK_NAMES_H
#define CLC_SPIRV_LINK_NAMES_H

#include "SPIRV/Module.h"

namespace clc::spirv {

/// Appends ".N", which reflection leaves out, to the name of each internal function or variable
/// that shares it with another symbol.
void makeNamesUnique(Module &module);

} // namespace clc::spirv

#endif
