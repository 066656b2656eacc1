// The call graph of a linked module.

#ifndef CLC_SPIRV_LINK_CALLS_H
#define CLC_SPIRV_LINK_CALLS_H

#include "SPIRV/Link/Symbols.h"

namespace clc::spirv {

/// Gives an error if a kernel reaches functions that call each other in a circle.
Status checkForRecursion(const Merged &merged, const Bindings &bindings);

/// Makes each call of a function that is not an entry point a call of an import of the same type.
/// The result is only good for validating.
void cutCalls(Module &module);

} // namespace clc::spirv

#endif
