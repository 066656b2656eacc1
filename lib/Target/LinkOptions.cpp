#include "Target/LinkOptions.h"

#include <algorithm>
#include <array>

namespace clc {

bool takeLinkOption(std::string_view argument, LinkOptions &options) {
  static constexpr std::array<std::string_view, 6> mathFlags = {
      "-cl-denorms-are-zero", "-cl-no-signed-zeros",   "-cl-unsafe-math-optimizations",
      "-cl-finite-math-only", "-cl-fast-relaxed-math", "-cl-no-subgroup-ifp"};

  // OpenCL 1.2 spells it this way among the link options.
  if (argument == "-cl-no-signed-zeroes")
    argument = "-cl-no-signed-zeros";

  if (argument == "-create-library")
    options.createLibrary = true;
  else if (argument == "-enable-link-options")
    options.enableLinkOptions = true;
  else if (std::ranges::count(mathFlags, argument) > 0)
    options.mathFlags.emplace_back(argument);
  else
    return false;
  return true;
}

Status checkLinkOptions(const LinkOptions &options) {
  if (options.enableLinkOptions && !options.createLibrary)
    return usageError("-enable-link-options needs -create-library");
  for (const std::string &setting : options.specConstants) {
    std::size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == setting.size())
      return usageError("--spec-constant takes NAME=VALUE or ID=VALUE, not '" + printable(setting) +
                        "'");
  }
  return ok();
}

} // namespace clc
