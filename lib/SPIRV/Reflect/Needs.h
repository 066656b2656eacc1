// What a whole module asks of a driver, beside what reflection says of each kernel. A driver builds
// all of a module, also the functions that no kernel calls.

#ifndef CLC_SPIRV_REFLECT_NEEDS_H
#define CLC_SPIRV_REFLECT_NEEDS_H

#include "SPIRV/Module.h"

#include <set>

namespace clc::spirv {

struct ModuleNeeds {
  std::vector<std::string> features; ///< Sorted.
  std::uint64_t largestConstant = 0; ///< The bytes of a variable in `constant` memory.
  std::set<spv::Scope> fenceScopes;
};

ModuleNeeds findNeeds(const Module &module);

/// How many variables in `constant` memory the kernel of that name reaches.
std::size_t countConstantVariables(const Module &module, std::string_view kernel);

/// The version of OpenCL C that the module is written in, or builds on: 120 for 1.2; 0 if it does
/// not say. A linked module has the newest of its parts.
unsigned languageOf(const Module &module);

/// Whether some part is OpenCL C 1.x, where a work-group's size must divide the global size.
bool needsUniformGroups(const Module &module);

/// Makes that true of a module that was linked with newer parts.
void markUniformGroups(Module &module);

} // namespace clc::spirv

#endif
