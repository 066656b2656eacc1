// Links modules, each of their builds with its like.

#ifndef CLC_COMPILER_LINK_LINKBUILDS_H
#define CLC_COMPILER_LINK_LINKBUILDS_H

#include "Compiler/Package/Pack.h"
#include "Target/LinkOptions.h"

namespace clc {

struct LinkInput {
  std::string path; ///< What diagnostics call it.
  PackModule module;
};

/// Links the modules and freezes constants. The result has a build for each device that an input
/// has one for; an input without one gives its generic build. The target is for the generic build,
/// as spirv::link takes it. The result is valid and not stripped.
Result<PackModule> linkModules(std::vector<LinkInput> inputs, const LinkOptions &options,
                               const Target &target);

/// Whether "NAME=VALUE" or "ID=VALUE" is for one of these constants.
bool hasConstant(const Reflection &reflection, std::string_view setting);

/// The module's tables, or else those of its SPIR-V.
Result<Reflection> reflectionOf(std::string_view path, const PackModule &module);

} // namespace clc

#endif
