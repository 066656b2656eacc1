// Picking from a module or a container, and disassembling either.

#ifndef CLC_TOOLS_CLC_REFLECT_INPUT_H
#define CLC_TOOLS_CLC_REFLECT_INPUT_H

#include "Container/Container.h"

namespace clc::tool {

/// The error lists the kernels that there are.
Status checkKernelExists(const Reflection &reflection, const std::string &kernel,
                         std::string_view name);

/// The index of the module that `selector` names or numbers; a name goes first.
Result<std::size_t> findModule(const Reflection &reflection, const std::string &selector,
                               std::string_view name);

/// Every module as assembly, with control characters and invalid UTF-8 escaped.
Result<std::string> disassembleAll(const std::string &name, const std::string &bytes);

} // namespace clc::tool

#endif
