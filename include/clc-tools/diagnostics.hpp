// How the library reports problems. It never prints or exits: a call returns a value, diagnostics,
// or both.

#ifndef CLC_TOOLS_DIAGNOSTICS_HPP
#define CLC_TOOLS_DIAGNOSTICS_HPP

#include <optional>
#include <string>
#include <utility>
#include <vector>

#define CLC_API __attribute__((visibility("default")))

namespace clc {

enum class Severity { Note, Warning, Error };

/// What an error is blamed on. The values are the tools' exit statuses.
enum class Fault { Input = 1, Usage = 2, Internal = 3 };

struct Diagnostic {
  Severity severity = Severity::Error;
  Fault fault = Fault::Input; ///< Meaningful for errors only.
  std::string file;           ///< Empty when no file is concerned.
  unsigned line = 0;          ///< From 1; 0 when unknown.
  unsigned column = 0;        ///< From 1; 0 when unknown.
  std::string message;
  /// Clang's own rendering, with include stack, source line and colours; empty for diagnostics
  /// from elsewhere. Print it through formatDiagnostic.
  std::string rendered;

  bool operator==(const Diagnostic &) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

/// Returns the diagnostic in Clang's form, ending in a newline.
CLC_API std::string formatDiagnostic(const Diagnostic &diagnostic, bool color = false);

/// A value with any warnings, or no value and at least one error.
template <typename T>
class [[nodiscard]] Result {
public:
  Result(T value, Diagnostics warnings = {})
      : stored(std::move(value)), messages(std::move(warnings)) {}
  Result(Diagnostic error) { messages.push_back(std::move(error)); }
  Result(Diagnostics errors) : messages(std::move(errors)) {}

  explicit operator bool() const { return stored.has_value(); }

  /// These four require a value.
  T &operator*() { return *stored; }
  const T &operator*() const { return *stored; }
  T *operator->() { return &*stored; }
  const T *operator->() const { return &*stored; }

  const Diagnostics &diagnostics() const { return messages; }

private:
  std::optional<T> stored;
  Diagnostics messages;
};

} // namespace clc

#endif
