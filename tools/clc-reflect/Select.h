// Picks kernels and modules, as --kernel and --extract ask.

#ifndef CLC_TOOLS_CLC_REFLECT_SELECT_H
#define CLC_TOOLS_CLC_REFLECT_SELECT_H

#include "Support/Diagnostics.h"
#include "clc-tools/reflection.hpp"

namespace clc::tool {

/// The error lists the kernels that there are.
Status checkKernelExists(const Reflection &reflection, const std::string &kernel,
                         std::string_view name);

/// The index of the module that `selector` names or numbers; a name goes first.
Result<std::size_t> findModule(const Reflection &reflection, const std::string &selector,
                               std::string_view name);

/// The modules and constants stay.
Reflection withOnlyKernel(Reflection reflection, const std::string &kernel);

/// The indices of the modules that have the kernel; without one, of all.
std::vector<std::uint32_t> modulesWith(const Reflection &reflection,
                                       const std::optional<std::string> &kernel);

} // namespace clc::tool

#endif
