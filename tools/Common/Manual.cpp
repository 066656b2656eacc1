#include "Common/Manual.h"

#include "Common/Help.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc::tool {
namespace {

/// Escapes text, so that it shows as it is and commands can be copied from the page.
std::string roff(std::string_view text) {
  static constexpr std::pair<char, std::string_view> escapes[] = {
      {'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"}, {'"', "\\(dq"},
      {'`', "\\(ga"}, {'~', "\\(ti"}, {'^', "\\(ha"}};
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (char character : text) {
    const auto *escape = std::ranges::find(escapes, character, [](auto &row) { return row.first; });
    escaped += escape == std::end(escapes) ? std::string_view(&character, 1) : escape->second;
  }
  return escaped;
}

std::string item(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning));
}

} // namespace

std::string manualPage(const Tool &tool) {
  std::string page = fmt::format(".\\\" Made from the option definitions of {0}.\n"
                                 ".TH {0} 1 \"\" \"clc-tools " CLC_VERSION "\" \"User Commands\"\n"
                                 ".nh\n.ad l\n"
                                 ".SH NAME\n{0} \\- {1}\n"
                                 ".SH SYNOPSIS\n\\fB{0}\\fR [OPTIONS] {2}\n"
                                 ".SH OPTIONS\n",
                                 roff(tool.name), roff(tool.summary), roff(tool.operands));
  for (const ListedOption &option : listedOptions(tool))
    page += item(option.synopsis(), option.spec.help);
  page += item("@FILE", "Read more arguments from FILE");
  page += ".SH EXAMPLES\n";
  for (const Example &example : tool.examples)
    page += item(example.command, example.purpose);
  page += ".SH EXIT STATUS\n" + item("0", "Success") + item("1", "Bad input") +
          item("2", "Bad usage") + item("3", "Internal failure");

  std::vector<std::string> others;
  for (std::string_view name :
       {"clc-bake", "clc-cache", "clc-compile", "clc-link", "clc-reflect", "clc-run"})
    if (name != tool.name)
      others.push_back(fmt::format("\\fB{}\\fR(1)", roff(name)));
  return page + ".SH SEE ALSO\n" + join(others, ", ") +
         "\n.PP\nThe full manual is installed in share/doc/clc\\-tools.\n";
}

std::string bashCompletion(const Tool &tool) {
  std::vector<std::string> names;
  std::string valueCases;
  for (const ListedOption &option : listedOptions(tool)) {
    std::string_view name = option.spec.name;
    names.emplace_back(name);
    if (!option.shortName.empty())
      names.emplace_back(option.shortName);
    if (std::vector<std::string> values = choicesIn(option.spec.value); !values.empty())
      valueCases +=
          fmt::format("  {}) words='{}' ;;\n", name.substr(0, name.find('=')), join(values, " "));
  }
  return fmt::format(R"(# shellcheck shell=bash
# Completion for {0}, made from its option definitions. Where it offers nothing, bash offers files.
_{0}() {{
  local word=$2 option=$3 words='{1}'
  # Bash makes a word of its own of the = in --name=value.
  [[ $option == = ]] && option=${{COMP_WORDS[COMP_CWORD - 2]}}
  [[ $word == -* ]] && words='{2}'
  case $option in
{3}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  [[ ${{COMPREPLY[0]-}} != *= ]] || compopt -o nospace
}}
complete -o default -F _{0} {0}
)",
                     tool.name, join(choicesIn(tool.operands), " "), join(names, " "), valueCases);
}

} // namespace clc::tool
