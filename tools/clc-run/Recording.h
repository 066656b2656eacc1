// The container that --record adds to.

#ifndef CLC_TOOLS_CLC_RUN_RECORDING_H
#define CLC_TOOLS_CLC_RUN_RECORDING_H

#include "Support/Diagnostics.h"

namespace clc::tool {

/// Before the application runs: whether the container is absent or whole, and can be written.
Status checkRecording(const std::string &path);

/// Adds what the layer has left in `folder`. Any number of processes may do so at once.
Status addToRecording(const std::string &path, const std::string &folder);

} // namespace clc::tool

#endif
