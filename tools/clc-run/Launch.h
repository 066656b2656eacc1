// Starts the application under the layer.

#ifndef CLC_TOOLS_CLC_RUN_LAUNCH_H
#define CLC_TOOLS_CLC_RUN_LAUNCH_H

#include "Support/Arguments.h"

namespace clc::tool {

/// Adds the layer to the environment. A loader that has no layers gives a warning, or an error if
/// `isNeeded`.
Status selectLayer(bool isNeeded);

/// Becomes the command. If that fails, it says why and exits as a shell does.
[[noreturn]] void become(const Arguments &command);

} // namespace clc::tool

#endif
