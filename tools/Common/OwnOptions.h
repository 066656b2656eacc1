// The only user of CLI11, which is slow to compile.

#ifndef CLC_TOOLS_COMMON_OWNOPTIONS_H
#define CLC_TOOLS_COMMON_OWNOPTIONS_H

#include "Common/Tool.h"

namespace clc::tool {

/// Sets the variables of a tool's own options from arguments that hold nothing else.
Status readOwnOptions(std::span<const Option> options, Arguments arguments);

} // namespace clc::tool

#endif
