// A .clpack container as plain records, and its bytes. docs/container.md specifies the format.

#ifndef CLC_CONTAINER_CONTAINER_H
#define CLC_CONTAINER_CONTAINER_H

#include "Reflection/BakedBinary.h"
#include "Support/Diagnostics.h"
#include "clc-tools/reflection.hpp"
#include "runtime/choice/Facts.h"
#include "runtime/format/Builds.h"

#include <set>

namespace clc {

/// A translation unit that a driver can compile with no file and no -D option.
struct SourceUnit {
  std::string name;
  std::string options;
  std::string text;

  bool operator==(const SourceUnit &) const = default;
};

struct DeviceBuild;

/// The generic build of a module, and all else that belongs to it.
struct ModuleContents {
  std::string spirv;
  std::string buildOptions;          ///< What the host must pass again, separated by spaces.
  std::vector<SourceUnit> sources;   ///< All of the module's units, or none.
  std::vector<BakedBinary> binaries; ///< Whoever changes the rest drops them.
  /// Options that only some drivers get: a vendor's, and those that follow from the language.
  std::string conditionalOptions;
  std::vector<std::string> otherFeatures; ///< Those that only code outside all kernels uses.
  std::vector<DeviceBuild> builds;
  bool lacksGeneric = false; ///< There are only `builds`, and the tables describe the first.
  std::set<std::string> absentKernels; ///< Those of the tables that only other builds have.

  bool operator==(const ModuleContents &) const = default;
};

/// How much of each LimitKind some code needs.
using Limits = std::array<std::uint64_t, LimitKindCount>;

/// What a device must have to get a build.
struct BuildNeeds {
  SpirvVersion spirvVersion;
  unsigned addressBits = 64;
  std::vector<std::string> features;
  Limits limits = {};

  bool operator==(const BuildNeeds &) const = default;
};

/// The attributes of a kernel that may differ between builds.
struct KernelShape {
  std::string kernel;
  std::optional<WorkGroupSize> reqdWorkGroupSize, workGroupSizeHint;
  std::optional<std::uint32_t> reqdSubGroupSize;

  bool operator==(const KernelShape &) const = default;
};

struct DeviceBuild {
  std::string device; ///< Its name. Empty for the generic build in an older version of SPIR-V.
  std::string vendor; ///< As clc_vendor_of gives it. Empty for any.
  std::optional<SpirvVersion> spirvCeiling;
  BuildForm form = SpirvForm;
  /// Only its SPIR-V, sources, options and absences. Every form has SPIR-V, which is what gets
  /// linked and reflected; that of source only stands in for what the driver will make.
  ModuleContents code;

  // These follow from the code.
  BuildNeeds needs;
  std::vector<KernelShape> shapes; ///< Where they are not those of the tables.
  bool hasOwnDefaults = false;     ///< Some constant's default may not be that of the tables.

  std::string description; ///< What its back end must know of the device, or empty.
  unsigned generation = 0; ///< The oldest GPU that its code is for; 0 if it is for all.

  bool operator==(const DeviceBuild &) const = default;
};

struct Container {
  Reflection reflection;
  std::vector<ModuleContents> contents; ///< One for each of reflection.modules.

  bool operator==(const Container &) const = default;
};

/// For each module, all the features that its generic build uses, sorted.
std::vector<std::vector<std::string>> genericFeaturesOf(const Container &container);

BinariesByModule binariesOf(const Container &container);

/// `identity` has a text for each IdentityField of the runtime.
DriverInfo driverInfoOf(const char *const *identity, std::uint32_t addressBits);

/// Whether the bytes start like a container.
bool isContainer(std::string_view bytes);

/// Checks and unpacks all of the file `name`. The SPIR-V itself is not parsed. A damaged binary
/// is left out, with a warning.
Result<Container> readContainer(std::string_view name, std::string_view bytes);

/// Equal records give equal bytes. `name` is for errors.
Result<std::string> writeContainer(std::string_view name, const Container &container);

} // namespace clc

#endif
