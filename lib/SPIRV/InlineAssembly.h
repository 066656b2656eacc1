// A module that is only a step on the way to a back end holds each statement of inline assembly as
// a call of an import, whose name is the statement.

#ifndef CLC_SPIRV_INLINEASSEMBLY_H
#define CLC_SPIRV_INLINEASSEMBLY_H

#include <optional>
#include <string>
#include <string_view>

namespace clc::spirv {

/// With the text and the constraints as LLVM spells them.
struct InlineAssembly {
  bool isVolatile = false;
  std::string constraints;
  std::string text;
};

constexpr std::string_view inlineAssemblyPrefix = "clc.asm ";

/// `signature` tells apart equal statements on different types, and has no line break.
inline std::string importNameOf(const InlineAssembly &assembly, const std::string &signature) {
  return std::string(inlineAssemblyPrefix) + signature + (assembly.isVolatile ? "\nv" : "\n-") +
         assembly.constraints + "\n" + assembly.text;
}

inline std::optional<InlineAssembly> inlineAssemblyIn(std::string_view name) {
  std::size_t first = name.find('\n');
  std::size_t second = name.find('\n', first + 2);
  if (!name.starts_with(inlineAssemblyPrefix) || first == name.npos || second == name.npos)
    return std::nullopt;
  return InlineAssembly{name[first + 1] == 'v',
                        std::string(name.substr(first + 2, second - first - 2)),
                        std::string(name.substr(second + 1))};
}

} // namespace clc::spirv

#endif
