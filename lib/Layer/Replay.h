// Answers requests from the binaries of a recorded container.

#ifndef CLC_LAYER_REPLAY_H
#define CLC_LAYER_REPLAY_H

#include "Layer/Request.h"

namespace clc::layer {

/// Fills in the outcome, which has its name. False if there is no container, or no binary in it.
bool loadFromRecording(const Request &request, Outcome &outcome);

} // namespace clc::layer

#endif
