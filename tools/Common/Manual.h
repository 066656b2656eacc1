// Files that the build makes from a tool's definition, for installation.

#ifndef CLC_TOOLS_COMMON_MANUAL_H
#define CLC_TOOLS_COMMON_MANUAL_H

#include "Common/Tool.h"

namespace clc::tool {

std::string manualPage(const Tool &tool);
std::string bashCompletion(const Tool &tool);

} // namespace clc::tool

#endif
