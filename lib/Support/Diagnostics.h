// Shorthands for making and passing on diagnostics.

#ifndef CLC_SUPPORT_DIAGNOSTICS_H
#define CLC_SUPPORT_DIAGNOSTICS_H

#include "clc-tools/diagnostics.hpp"

#include <string_view>
#include <variant>

namespace clc {

/// The result of a call that has no value to return. Success is `ok()`.
using Status = Result<std::monostate>;
inline Status ok(Diagnostics warnings = {}) { return {std::monostate{}, std::move(warnings)}; }

Diagnostic inputError(std::string_view file, std::string message);
Diagnostic usageError(std::string message);
Diagnostic internalError(std::string_view file, std::string message);
Diagnostic warning(std::string_view file, std::string message);
Diagnostic note(std::string_view file, std::string message);

bool hasErrors(const Diagnostics &diagnostics);
void append(Diagnostics &to, const Diagnostics &more);

/// The result with the diagnostics of an earlier step before its own.
template <typename T>
Result<T> after(Diagnostics earlier, Result<T> result) {
  append(earlier, result.diagnostics());
  if (!result)
    return earlier;
  return {std::move(*result), std::move(earlier)};
}

/// Escapes control characters and invalid UTF-8, so that text from a file is safe on a terminal.
std::string printable(std::string_view text);

} // namespace clc

#endif
