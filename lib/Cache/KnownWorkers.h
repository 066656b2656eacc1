// A key holds the identity that the worker reports, but starting a worker takes several times as
// long as a hit. So the local store remembers the answer for as long as the worker's files, and
// all that steers the dynamic loader to them, stay as they were.

#ifndef CLC_CACHE_KNOWNWORKERS_H
#define CLC_CACHE_KNOWNWORKERS_H

#include "Cache/LocalStore.h"
#include "Worker/Pool.h"

namespace clc::cache {

/// `store` may be null. Nothing if the worker had to be asked and gave no answer.
std::optional<Digest> identifyWorker(WorkerPool &workers, LocalStore *store);

} // namespace clc::cache

#endif
