// Text made from a tool's definition.

#ifndef CLC_TOOLS_COMMON_HELP_H
#define CLC_TOOLS_COMMON_HELP_H

#include "Common/Tool.h"

namespace clc::tool {

struct ListedOption {
  OptionSpec spec;
  std::string_view shortName;

  /// Such as "-o, --output FILE".
  std::string synopsis() const;
};

/// The words of a choice such as "32|64", or none if the text is a placeholder.
std::vector<std::string> choicesIn(std::string_view text);

/// The tool's own options, then its library's, then those of every tool; none that is hidden.
std::vector<ListedOption> listedOptions(const Tool &tool);

/// An option that every tool answers by printing a text.
struct Query {
  OptionSpec spec;
  std::string_view shortName;
  std::string (*answer)(const Tool &);
};

std::span<const Query> queries();

} // namespace clc::tool

#endif
