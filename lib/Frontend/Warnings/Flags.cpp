#include "Frontend/Warnings/Flags.h"

#include "Support/Text.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace clc::frontend {
namespace {

/// -W[no-][error=]NAME[=VALUE]
struct Flag {
  explicit Flag(llvm::StringRef text) {
    text.consume_front("-W");
    isNegative = text.consume_front("no-");
    isAboutError = text.consume_front("error=");
    std::tie(name, value) = text.split('=');
  }

  bool isNegative, isAboutError;
  std::string_view name, value;
};

} // namespace

bool isOwnWarning(std::string_view flag) {
  return std::ranges::count(ownWarnings, Flag(flag).name, &WarningKind::name) > 0;
}

WarningLevel levelOf(const WarningKind &kind, std::span<const std::string> flags) {
  std::optional<bool> isOn, isError;
  bool allAreOn = false, allAreErrors = false;
  for (const std::string &text : flags) {
    Flag flag(text);
    if (text == "-w")
      return WarningLevel::Off;
    if (flag.name == "error") {
      allAreErrors = !flag.isNegative;
    } else if (flag.name == "everything" && !flag.isAboutError) {
      allAreOn = !flag.isNegative;
      if (flag.isNegative)
        isOn = false;
    } else if (flag.name == kind.name ||
               (flag.name == "all" && kind.onBy != WarningKind::OnBy::Name)) {
      if (flag.isAboutError)
        isError = !flag.isNegative;
      if (!flag.isAboutError || !flag.isNegative)
        isOn = !flag.isNegative;
    }
  }
  if (!isOn.value_or(allAreOn || kind.onBy == WarningKind::OnBy::Default))
    return WarningLevel::Off;
  return isError.value_or(allAreErrors) ? WarningLevel::Error : WarningLevel::Warning;
}

std::optional<std::uint64_t> frameLimitOf(std::span<const std::string> flags) {
  std::optional<std::uint64_t> limit;
  for (const std::string &text : flags)
    if (Flag flag(text); flag.name == frameLargerThan.name && !flag.value.empty())
      limit = parseUnsigned(flag.value);
  return limit;
}

} // namespace clc::frontend
