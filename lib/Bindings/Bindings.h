// Headers that embed a module or a container in a host program. docs/bindings.md describes them.

#ifndef CLC_BINDINGS_BINDINGS_H
#define CLC_BINDINGS_BINDINGS_H

#include "clc-tools/reflection.hpp"

#include <set>
#include <string_view>

namespace clc::bindings {

struct Embedding {
  const Reflection &reflection;
  std::string_view name; ///< Identifiers start with it. It may be any text.
  /// Without these a header only declares them, and so depends on no kernel's body.
  std::optional<std::string_view> bytes;
  bool isContainer = false;
  /// The ordinals of the kernels whose work-group sizes depend on the build.
  std::set<std::size_t> varying = {};
  bool hasVulkanBuild = false;
};

/// A C99 header with the bytes as an array, and with the numbers of kernels, arguments and
/// constants.
std::string emitC(const Embedding &embedding);

/// The same and, in C++17, struct twins, launchers and setters in a namespace.
std::string emitCxx(const Embedding &embedding);

/// A source, in C and C++ at once, that defines what headers without bytes declare.
std::string emitData(std::string_view name, std::string_view bytes);

} // namespace clc::bindings

#endif
