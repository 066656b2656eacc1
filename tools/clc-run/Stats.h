// What --stats prints.

#ifndef CLC_TOOLS_CLC_RUN_STATS_H
#define CLC_TOOLS_CLC_RUN_STATS_H

#include <string>
#include <string_view>

namespace clc::tool {

/// Sums up the lines that the layer wrote in all of the application's processes.
std::string summarizeBuilds(std::string_view lines);

} // namespace clc::tool

#endif
