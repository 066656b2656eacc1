// Options in the style of clBuildProgram and Clang, which general command-line parsers can't read.

#ifndef CLC_SUPPORT_ARGUMENTS_H
#define CLC_SUPPORT_ARGUMENTS_H

#include "Support/Diagnostics.h"

#include <span>

namespace clc {

using Arguments = std::vector<std::string>;

/// A value is spelled "-I dir" or "-Idir" after one dash, and "--tag x" or "--tag=x" after two.
struct OptionSpec {
  std::string_view name;
  std::string_view value; ///< What help calls the value, such as "FILE"; empty for a flag.
  std::string_view help;  ///< Empty for an option that help doesn't list.
  /// The value is never an argument of its own: -Wall, -cl-std=CL3.0. After two dashes, it may be
  /// left out.
  bool joined = false;
};

struct ParsedOption {
  std::string_view name; ///< As in its OptionSpec.
  std::string value;
};

/// The option that `argument` is or starts with, or null.
const OptionSpec *findOption(std::span<const OptionSpec> specs, std::string_view argument);

/// Takes the first option, with its value, off `arguments`. The error for an unknown option names
/// the nearest known one.
Result<ParsedOption> takeOption(std::span<const OptionSpec> specs,
                                std::span<const std::string> &arguments);

/// Takes all of them. Where `specs` has "--options", its value is split and read in its place.
Result<std::vector<ParsedOption>> parseOptions(std::span<const OptionSpec> specs,
                                               std::span<const std::string> arguments);

/// Splits at white space. Single and double quotes group, and are removed. A backslash escapes
/// a blank, a quote or a backslash, and is otherwise kept, as in a Windows path. One that stands
/// alone at the end of a line is dropped, as by a shell.
Result<Arguments> splitArguments(std::string_view text);

struct ExpandedArguments {
  Arguments arguments;
  std::vector<std::string> responseFiles;
};

/// Replaces each @FILE before "--" with the arguments in FILE, which may name more such files.
Result<ExpandedArguments> expandResponseFiles(const Arguments &arguments);

} // namespace clc

#endif
