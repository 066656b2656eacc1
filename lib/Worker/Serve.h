// The worker's side of the protocol.

#ifndef CLC_WORKER_SERVE_H
#define CLC_WORKER_SERVE_H

#include "Worker/Job.h"

namespace clc::protocol {

using JobRunner = JobResult (*)(const Job &, const StageCallback &enterStage);

/// All of a worker's main: it takes over the process and its signals, and runs jobs on a large
/// stack until the tool is gone.
[[noreturn]] void serve(JobRunner runJob);

} // namespace clc::protocol

#endif
