#include "Support/Diagnostics.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace clc {
namespace {

/// The length of the printable UTF-8 character that `text` starts with, or 0.
std::size_t printableLength(std::string_view text) {
  auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80)
    return lead >= 0x20 && lead != 0x7f ? 1 : 0;
  auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size())
    return 0;
  char32_t code = lead & (0x7fU >> length);
  for (unsigned char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0U) != 0x80)
      return 0;
    code = code << 6 | (byte & 0x3fU);
  }
  // These rule out overlong forms, and the control characters from U+0080 to U+009F.
  constexpr char32_t lowest[] = {0xa0, 0x800, 0x10000};
  bool isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= lowest[length - 2] && code <= 0x10ffff && !isSurrogate ? length : 0;
}

std::string escapeAllBut(std::string_view text, std::string_view kept) {
  std::string result;
  while (!text.empty()) {
    std::size_t length = kept.find(text.front()) != kept.npos ? 1 : printableLength(text);
    if (length == 0)
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    else
      result += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string withoutColor(std::string_view text) {
  std::string result;
  for (std::size_t start = 0; (start = text.find("\033[")) != text.npos;) {
    result += text.substr(0, start);
    text.remove_prefix(std::min(text.find_first_not_of("0123456789;", start + 2), text.size() - 1) +
                       1);
  }
  return result += text;
}

std::string locationOf(const Diagnostic &diagnostic) {
  if (diagnostic.file.empty())
    return {};
  std::string location = printable(diagnostic.file);
  if (diagnostic.line != 0)
    location += fmt::format(":{}", diagnostic.line);
  if (diagnostic.line != 0 && diagnostic.column != 0)
    location += fmt::format(":{}", diagnostic.column);
  return location + ": ";
}

Diagnostic make(Severity severity, Fault fault, std::string_view file, std::string message) {
  return {.severity = severity,
          .fault = fault,
          .file = std::string(file),
          .message = std::move(message)};
}

} // namespace

std::string formatDiagnostic(const Diagnostic &diagnostic, bool color) {
  if (!diagnostic.rendered.empty())
    return color ? diagnostic.rendered : withoutColor(diagnostic.rendered);

  bool isError = diagnostic.severity == Severity::Error;
  bool isWarning = diagnostic.severity == Severity::Warning;
  const char *label = isError ? "error" : isWarning ? "warning" : "note";
  std::string message = escapeAllBut(diagnostic.message, "\n\t");
  if (!color)
    return fmt::format("{}{}: {}\n", locationOf(diagnostic), label, message);
  const char *redMagentaOrCyan = isError ? "31" : isWarning ? "35" : "36";
  return fmt::format("\033[1m{}\033[0;1;{}m{}: \033[0;1m{}\033[0m\n", locationOf(diagnostic),
                     redMagentaOrCyan, label, message);
}

Diagnostic inputError(std::string_view file, std::string message) {
  return make(Severity::Error, Fault::Input, file, std::move(message));
}

Diagnostic usageError(std::string message) {
  return make(Severity::Error, Fault::Usage, {}, std::move(message));
}

Diagnostic internalError(std::string_view file, std::string message) {
  return make(Severity::Error, Fault::Internal, file, std::move(message));
}

Diagnostic warning(std::string_view file, std::string message) {
  return make(Severity::Warning, Fault::Input, file, std::move(message));
}

Diagnostic note(std::string_view file, std::string message) {
  return make(Severity::Note, Fault::Input, file, std::move(message));
}

bool hasErrors(const Diagnostics &diagnostics) {
  return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0;
}

void append(Diagnostics &to, const Diagnostics &more) {
  to.insert(to.end(), more.begin(), more.end());
}

std::string printable(std::string_view text) { return escapeAllBut(text, {}); }

} // namespace clc
