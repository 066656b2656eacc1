// The layer's entries in the runtime's cache of binaries: one for each name and device.

#ifndef CLC_LAYER_CACHE_H
#define CLC_LAYER_CACHE_H

#include "layer/keys/Order.h"

namespace clc::layer {

/// Drivers read most of their variables as they start, and an application may change them later.
void noteVariablesAtStart();

// The errors say why not.

/// Whether there is a cache that takes entries.
Status prepareCache();
Result<Entry> loadFromCache(const std::string &name, cl_device_id device);
Status storeInCache(const std::string &name, cl_device_id device, const Entry &entry);

} // namespace clc::layer

#endif
