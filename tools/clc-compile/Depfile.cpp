#include "Depfile.h"

#include "Support/Text.h"

namespace clc::tool {
namespace {

std::string escape(std::string_view path) {
  std::string escaped;
  std::size_t backslashes = 0;
  for (char c : path) {
    if (c == ' ' || c == '\t')
      escaped.append(backslashes + 1, '\\');
    else if (c == '#' || c == ':')
      escaped += '\\';
    else if (c == '$')
      escaped += '$';
    escaped += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

} // namespace

Result<std::string> makeDepfile(const DepfileOptions &options, const std::string &output,
                                const std::vector<std::string> &sources,
                                const std::vector<std::string> &headers) {
  std::vector<std::string> targets = options.targets;
  for (const std::string &target : options.targetsToEscape)
    targets.push_back(escape(target));
  std::string text = (targets.empty() ? escape(output) : join(targets, " ")) + ":";

  for (const std::vector<std::string> *paths : {&sources, &headers})
    for (const std::string &path : *paths) {
      if (path.find_first_of("\r\n") != std::string::npos)
        return inputError(path, "a depfile cannot name a file with a line break in its name");
      text += (text.ends_with(':') ? " " : " \\\n  ") + escape(path);
    }
  text += '\n';
  if (options.phonyTargets)
    for (const std::string &header : headers)
      text += '\n' + escape(header) + ":\n";
  return text;
}

} // namespace clc::tool
