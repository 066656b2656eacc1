// Headers that embed a module or a container in a host program. docs/bindings.md describes them.

#ifndef CLC_BINDINGS_BINDINGS_H
#define CLC_BINDINGS_BINDINGS_H

#include "clc-tools/reflection.hpp"

#include <set>
#include <string_view>

namespace clc::bindings {

/// A C99 header with `bytes` as an array and with the numbers that `reflection` gives kernels,
/// arguments and constants. Its identifiers start with `name`, which may be any text.
std::string emitC(const Reflection &reflection, std::string_view bytes, std::string_view name);

/// The same and, in C++17, struct twins, launchers and setters in the namespace `name`. The
/// work-group sizes of the kernels whose ordinals are in `varying` depend on the build, so those
/// ask the driver.
std::string emitCxx(const Reflection &reflection, std::string_view bytes, std::string_view name,
                    const std::set<std::size_t> &varying = {});

} // namespace clc::bindings

#endif
