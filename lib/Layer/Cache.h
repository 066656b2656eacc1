// The layer's entries in the runtime's cache of binaries: one for each request and device.

#ifndef CLC_LAYER_CACHE_H
#define CLC_LAYER_CACHE_H

#include "Layer/Request.h"

#include <chrono>

namespace clc::layer {

using Duration = std::chrono::microseconds;

/// Whether there is a cache that takes entries.
bool canCache();

/// Fills in the outcome, which has its name, and returns how long the driver's build had taken.
std::optional<Duration> loadFromCache(const Request &request, Outcome &outcome);

void storeInCache(cl_program built, const Outcome &outcome,
                  const std::vector<std::string> &binaries, Duration buildTime);

} // namespace clc::layer

#endif
