// How much of a device's limits some code needs.

#ifndef CLC_COMPILER_DEVICES_LIMITS_H
#define CLC_COMPILER_DEVICES_LIMITS_H

#include "Container/Container.h"
#include "SPIRV/Reflect/Needs.h"

namespace clc {

Limits limitsOf(const KernelInfo &kernel);

/// Those that are no single kernel's.
Limits limitsOf(const spirv::ModuleNeeds &module, std::string_view buildOptions);

/// Raises `limits` to cover `more`.
void widen(Limits &limits, const Limits &more);

} // namespace clc

#endif
