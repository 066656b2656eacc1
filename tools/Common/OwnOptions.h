// The only user of CLI11, which is slow to compile.

#ifndef CLC_TOOLS_COMMON_OWNOPTIONS_H
#define CLC_TOOLS_COMMON_OWNOPTIONS_H

#include "Common/Tool.h"

namespace clc::tool {

/// What `arguments` below must call an option. CLI11 wants two dashes before a name such as -MD.
inline std::string longName(const Option &option) {
  return (option.spec.name.starts_with("--") ? "" : "-") + std::string(option.spec.name);
}

/// Sets the variables of a tool's own options from arguments that hold nothing else.
Status readOwnOptions(std::span<const Option> options, Arguments arguments);

} // namespace clc::tool

#endif
