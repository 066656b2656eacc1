#include "Depfile.h"

#include "Support/Text.h"

#include <fmt/core.h>

namespace clc::tool {
namespace {

std::string escape(std::string_view path) {
  std::string escaped;
  std::size_t backslashes = 0;
  for (char c : path) {
    if (c == ' ' || c == '\t')
      escaped.append(backslashes + 1, '\\');
    else if (c == '#' || c == ':' || c == '|')
      escaped += '\\';
    else if (c == '$')
      escaped += '$';
    escaped += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

/// Make takes these for an assignment or a recipe, and has no escape that Ninja could read too.
void checkForMake(const std::string &path, Diagnostics &warnings) {
  if (std::size_t at = path.find_first_of("=;"); at != std::string::npos && warnings.empty())
    warnings.push_back(warning(
        path, fmt::format("Make may misread the '{}' of this path in the depfile, and then stop "
                          "or miss a change",
                          path[at])));
}

} // namespace

Result<std::string> makeDepfile(const DepfileOptions &options, const std::string &output,
                                const std::vector<std::string> &sources,
                                const std::vector<std::string> &headers) {
  Diagnostics warnings;
  auto name = [&](const std::string &path) {
    checkForMake(path, warnings);
    return escape(path);
  };
  std::vector<std::string> targets = options.targets;
  for (const std::string &target : options.targetsToEscape)
    targets.push_back(name(target));
  std::string text = (targets.empty() ? name(output) : join(targets, " ")) + ":";

  for (const std::vector<std::string> *paths : {&sources, &headers})
    for (const std::string &path : *paths) {
      if (path.find_first_of("\r\n") != std::string::npos)
        return inputError(path, "a depfile cannot name a file with a line break in its name");
      text += (text.ends_with(':') ? " " : " \\\n  ") + name(path);
    }
  text += '\n';
  if (options.phonyTargets)
    for (const std::string &header : headers)
      text += '\n' + escape(header) + ":\n";
  return {std::move(text), std::move(warnings)};
}

} // namespace clc::tool
