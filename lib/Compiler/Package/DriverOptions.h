// The options that a container keeps for the driver. runtime/opencl/Options.c picks those that one
// knows.

#ifndef CLC_COMPILER_PACKAGE_DRIVEROPTIONS_H
#define CLC_COMPILER_PACKAGE_DRIVEROPTIONS_H

#include "Container/Container.h"
#include "SPIRV/Module.h"
#include "Target/CompileOptions.h"

namespace clc {

/// Contents that have only the options which a driver must be given again after this compile.
ModuleContents driverOptionsOf(const CompileOptions &options);

/// The same for a module that is linked from `parts`, with the options `linkFlags`.
ModuleContents joinDriverOptions(std::span<const ModuleContents *const> parts,
                                 std::span<const std::string> linkFlags);

/// Sets the conditional options that follow from the language of `module`, which is its SPIR-V.
void addLanguageOptions(ModuleContents &contents, const spirv::Module &module);

} // namespace clc

#endif
