// A tool's own options, as CLI11 reads, checks and lists them. It is slow to compile, so only this
// file uses it.

#ifndef CLC_TOOLS_COMMON_OWNOPTIONS_H
#define CLC_TOOLS_COMMON_OWNOPTIONS_H

#include "Common/Tool.h"

#include <cstdint>

namespace clc::tool {

/// CLI11 knows no name of several letters after one dash, such as -MD.
inline bool isClangStyle(const OptionSpec &spec) { return !spec.name.starts_with("--"); }

/// Gives an option's variable one more value, which has been checked.
inline void assign(bool &flag, const std::string &) { flag = true; }
inline void assign(std::string &value, const std::string &text) { value = text; }
inline void assign(std::optional<std::string> &value, const std::string &text) { value = text; }
inline void assign(Arguments &values, const std::string &text) { values.push_back(text); }
inline void assign(std::uint64_t &value, const std::string &text) { value = std::stoull(text); }
inline void assign(std::optional<double> &value, const std::string &text) {
  value = std::stod(text);
}

/// Sets the variables of a tool's own options, from arguments that hold nothing else.
Status readOwnOptions(const Tool &tool, Arguments arguments);

/// The width of the names in help.
constexpr std::size_t helpColumn = 34;

/// The start of the help: summary, usage, examples, and the options that are not in Clang's style.
std::string describeOwnOptions(const Tool &tool);

} // namespace clc::tool

#endif
