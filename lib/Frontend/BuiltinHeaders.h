// The headers that are part of the compiler.

#ifndef CLC_FRONTEND_BUILTINHEADERS_H
#define CLC_FRONTEND_BUILTINHEADERS_H

#include <optional>
#include <string_view>

namespace clc::frontend {

/// The text of the header that `#include <name>` finds. A NUL follows it.
std::optional<std::string_view> builtinHeader(std::string_view name);

} // namespace clc::frontend

#endif
