// Finds entries among the binaries of a recorded container.

#ifndef CLC_LAYER_REPLAY_H
#define CLC_LAYER_REPLAY_H

#include "layer/keys/Order.h"

namespace clc::layer {

bool isReplaying();

/// The error says why there is none.
Result<Entry> loadFromRecording(const std::string &name, cl_device_id device);

} // namespace clc::layer

#endif
