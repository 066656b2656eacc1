// Running independent steps on several threads.

#ifndef CLC_SUPPORT_PARALLEL_H
#define CLC_SUPPORT_PARALLEL_H

#include <cstddef>
#include <functional>

namespace clc {

/// How many processors this process may use.
unsigned processorCount();

using Step = std::function<void(std::size_t index)>;

/// Calls `produce` for each index below `count`, on up to `threads` threads that never take Ctrl-C.
/// Calls `consume` on this thread, in order, as soon as each index has been produced.
void runInParallel(std::size_t count, unsigned threads, const Step &produce, const Step &consume);

} // namespace clc

#endif
