// The layer's entries in the runtime's cache of binaries: one for each request and device.

#ifndef CLC_LAYER_CACHE_H
#define CLC_LAYER_CACHE_H

#include "Layer/Request.h"

#include <chrono>

namespace clc::layer {

using Duration = std::chrono::microseconds;

/// Whether there is a cache that takes entries.
bool canCache();
const char *cacheFolder();

/// Fills in the outcome, which has its name, and returns how long the driver's build had taken.
std::optional<Duration> loadFromCache(const Request &request, Outcome &outcome);

void storeInCache(cl_program built, const Outcome &outcome,
                  const std::vector<std::string> &binaries, Duration buildTime);

/// An entry without a binary, which says that one is to come.
void promise(const std::string &name, cl_device_id device);
bool isPromised(const std::string &name, cl_device_id device);

} // namespace clc::layer

#endif
