// What compile and link jobs need to take containers in and to give them out.

#ifndef CLC_COMPILER_PACKAGE_PACK_H
#define CLC_COMPILER_PACKAGE_PACK_H

#include "Container/Container.h"

#include <span>

namespace clc {

/// A module on its way into or out of a container.
struct PackModule {
  std::string name; ///< A variant's name, or else moduleNameFor the first input.
  ModuleContents contents;
  /// Of this module alone, if it came from a container, whose tables outlast --strip. Whoever
  /// changes the SPIR-V resets it.
  std::optional<Reflection> reflection;
};

struct PackOptions {
  std::optional<std::string> tag;
  bool strip = false; ///< Strips the SPIR-V; the tables keep the names.
};

/// Whether an output of this name is a container.
bool isContainerPath(std::string_view path);

/// The file's name without folder and extension.
std::string moduleNameFor(std::string_view path);

Status checkModuleSize(std::string_view path, std::string_view bytes);

/// The modules of a container; any other bytes are passed on as one module, not yet validated.
Result<std::vector<PackModule>> unpackInput(std::string_view path, std::string bytes);

/// Describes `spirv`, which was linked from one or more `inputs` with the options `linkFlags`.
/// It has embedded source if all inputs do, and there is a warning if only some do.
Result<PackModule> joinModules(std::span<const PackModule> inputs, std::string spirv,
                               std::span<const std::string> linkFlags);

/// The bytes of the container `path`. The modules must be valid and not yet stripped.
Result<std::string> pack(std::string_view path, std::vector<PackModule> modules,
                         const PackOptions &options);

} // namespace clc

#endif
