// A .clpack container as plain records, and its bytes. docs/container.md specifies the format.

#ifndef CLC_CONTAINER_CONTAINER_H
#define CLC_CONTAINER_CONTAINER_H

#include "Reflection/BakedBinary.h"
#include "Support/Diagnostics.h"
#include "clc-tools/reflection.hpp"

namespace clc {

/// A translation unit that a driver can compile with no file and no -D option.
struct SourceUnit {
  std::string name;
  std::string options;
  std::string text;

  bool operator==(const SourceUnit &) const = default;
};

struct ModuleContents {
  std::string spirv;
  std::string buildOptions;          ///< What the host must pass again, separated by spaces.
  std::vector<SourceUnit> sources;   ///< All of the module's units, or none.
  std::vector<BakedBinary> binaries; ///< Whoever changes the rest drops them.

  bool operator==(const ModuleContents &) const = default;
};

struct Container {
  Reflection reflection;
  std::vector<ModuleContents> contents; ///< One for each of reflection.modules.

  bool operator==(const Container &) const = default;
};

/// Whether every module can be built from embedded source.
bool hasAllSources(const Container &container);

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
