// What every command does the same way: options, help, response files and exit statuses.

#ifndef CLC_TOOLS_COMMON_TOOL_H
#define CLC_TOOLS_COMMON_TOOL_H

#include "Support/Arguments.h"

#include <cstdint>
#include <functional>

namespace clc::tool {

/// One of a tool's own options, and the variable that takes its value. Only a vector keeps more
/// than the last value. A value that is described as "a|b" must be one of those words.
struct Option {
  OptionSpec spec;
  std::variant<bool *, std::string *, std::optional<std::string> *, std::vector<std::string> *,
               std::uint64_t *, std::optional<double> *>
      variable;
  std::string_view shortName = {}; ///< Such as "-o" beside "--output".
  std::string_view unit = {};      ///< What a number counts, such as "jobs".
  std::vector<std::string_view> excludes = {};
  std::string_view needs = {};
  bool isRequired = false;
};

struct Example {
  std::string_view command;
  std::string_view purpose;
};

struct Tool {
  std::string_view name;
  std::string_view summary;  ///< One line, without a full stop.
  std::string_view operands; ///< What follows the options in the usage line.
  std::vector<Option> options = {};
  /// Options that a library reads. The tool passes them on, in order.
  std::span<const OptionSpec> libraryOptions = {};
  std::vector<Example> examples = {};
};

struct CommandLine {
  std::vector<std::string> operands;
  Arguments libraryOptions;
};

/// Calls `work`, prints its diagnostics and returns the exit status that they stand for.
int report(std::string_view toolName, const std::function<Status()> &work);

/// All of a tool's main. Answers --help and --version, or else parses the arguments, calls `work`,
/// prints its diagnostics and returns the exit status that they stand for.
int run(const Tool &tool, int argc, char **argv,
        const std::function<Status(const CommandLine &)> &work);

} // namespace clc::tool

#endif
