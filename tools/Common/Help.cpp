#include "Common/Help.h"

#include "Common/Manual.h"
#include "Common/OwnOptions.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc::tool {
namespace {

/// Two columns; a long left side gets a line of its own.
std::string row(std::string_view left, std::string_view right) {
  constexpr std::size_t width = helpColumn - 2;
  if (left.size() >= width)
    return fmt::format("  {}\n  {:{}}{}\n", left, "", width, right);
  return fmt::format("  {:{}}{}\n", left, width, right);
}

std::string help(const Tool &tool) {
  std::string text = describeOwnOptions(tool);
  auto list = [&](const OptionSpec &spec) {
    if (!spec.help.empty())
      text += row(ListedOption{spec}.synopsis(), spec.help);
  };
  std::ranges::for_each(tool.libraryOptions, list);
  for (const Option &option : tool.options)
    if (isClangStyle(option.spec))
      list(option.spec);
  text += row("@FILE", "Read more arguments from FILE");
  return text +
         "\nA file named - is standard input or output. Arguments after -- are not options.\n"
         "Exit status: 0 success, 1 bad input, 2 bad usage, 3 internal failure.\n";
}

std::string version(const Tool &tool) {
  return fmt::format("{} " CLC_VERSION "\n"
                     "LLVM and Clang " CLC_LLVM_VERSION "\n"
                     "SPIRV-LLVM-Translator " CLC_TRANSLATOR_VERSION "\n"
                     "SPIRV-Tools " CLC_SPIRV_TOOLS_VERSION "\n"
                     "zstd " CLC_ZSTD_VERSION "\n",
                     tool.name);
}

} // namespace

std::string ListedOption::synopsis() const {
  return fmt::format("{}{}{}{}{}", shortName, shortName.empty() ? "" : ", ", spec.name,
                     spec.value.empty() || spec.joined ? "" : " ", spec.value);
}

std::vector<std::string> choicesIn(std::string_view text) {
  if (text.find('|') == std::string_view::npos)
    return {};
  std::vector<std::string_view> words = split(text, "|");
  return {words.begin(), words.end()};
}

std::vector<ListedOption> listedOptions(const Tool &tool) {
  std::vector<ListedOption> options;
  options.reserve(tool.options.size() + tool.libraryOptions.size() + queries().size());
  for (const Option &option : tool.options)
    options.push_back({option.spec, option.shortName});
  for (const OptionSpec &spec : tool.libraryOptions)
    options.push_back({spec});
  for (const Query &query : queries())
    options.push_back({query.spec, query.shortName});
  std::erase_if(options, [](const ListedOption &option) { return option.spec.help.empty(); });
  return options;
}

std::span<const Query> queries() {
  static constexpr Query table[] = {
      {{"--help", "", "Show this help"}, "-h", help},
      {{"--version", "", "Show the versions of the tool and its libraries"}, "", version},
      {{"--generate-man"}, "", manualPage},
      {{"--generate-completion"}, "", bashCompletion},
  };
  return table;
}

} // namespace clc::tool
