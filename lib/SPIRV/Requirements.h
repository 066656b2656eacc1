// The capabilities and the SPIR-V version that instructions need.

#ifndef CLC_SPIRV_REQUIREMENTS_H
#define CLC_SPIRV_REQUIREMENTS_H

#include "SPIRV/Index.h"
#include "Support/Diagnostics.h"

#include <set>

namespace clc::spirv {

using Capabilities = std::set<spv::Capability>;

/// Adds the optional capabilities that one instruction needs by itself; those of the types that it
/// uses are needed by their definitions. Arithmetic on half needs Float16, the type alone doesn't.
void addCapabilitiesOf(const Instruction &instruction, const Index &index, Capabilities &needed);

/// Declares the capabilities and extensions that the module needs, and drops those that it
/// doesn't. One that addCapabilitiesOf knows nothing of is kept.
void declareCapabilities(Module &module);

struct VersionNeed {
  SpirvVersion version;
  std::string reason; ///< Such as "cl_khr_subgroup_ballot"; empty for 1.0.
  /// What to choose when nothing sets a limit. It is 1.4 for a module with unsigned images, whose
  /// sign a driver must otherwise take from the image's format, as not all do.
  SpirvVersion preferred;
};

/// The lowest version that can express the module once mere hints are dropped.
VersionNeed lowestVersion(const Module &module);

/// Whether some arithmetic is marked as not overflowing. Drivers need that to analyse loops.
bool hasWrapHints(const Module &module);
/// Makes setVersion keep those marks before 1.4, through an extension.
void allowWrapExtension(Module &module);
void forbidWrapExtension(Module &module);

/// Rewrites the module for a version, up or down: hints that it lacks are dropped, and selects and
/// interfaces take its form. It is an error, which says why, if the module needs a higher one.
Status setVersion(Module &module, SpirvVersion version, std::string_view name);

} // namespace clc::spirv

#endif
