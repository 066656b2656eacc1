// To give a binary, PoCL compiles every kernel of the program, launched or not. So the layer
// only leaves a promise in the cache, and clc-store keeps it after the application has ended.

#ifndef CLC_LAYER_POSTPONE_H
#define CLC_LAYER_POSTPONE_H

#include "Layer/Cache.h"

namespace clc::layer {

/// Whether the binary will be stored without this process. Not if an earlier promise was broken,
/// so that an application that is always killed gets its entry too.
bool postponeStoring(const Request &request, const std::string &name, Duration buildTime);

/// Gives a clc-store that is at work a moment to keep its promise.
void awaitPromise(const Request &request, const std::string &name);

} // namespace clc::layer

#endif
