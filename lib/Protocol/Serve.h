// The worker's side of the protocol.

#ifndef CLC_PROTOCOL_SERVE_H
#define CLC_PROTOCOL_SERVE_H

#include "Protocol/Job.h"

#include <functional>

namespace clc::protocol {

using JobRunner = JobResult (*)(const Job &, const std::function<void(const char *)> &enterStage);

/// All of a worker's main: it takes over the process and its signals, and runs jobs on a large
/// stack until the driver is gone.
[[noreturn]] void serve(JobRunner runJob);

} // namespace clc::protocol

#endif
