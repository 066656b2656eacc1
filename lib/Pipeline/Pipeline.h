// From source to valid SPIR-V. Only the worker links this: the translator ends the process on some
// failures.

#ifndef CLC_PIPELINE_PIPELINE_H
#define CLC_PIPELINE_PIPELINE_H

#include "Worker/Job.h"

namespace clc {

/// Runs one job at a time. It recurses deeply on deep input, so give it a large stack.
JobResult runPipeline(const Job &job, const StageCallback &enterStage);

} // namespace clc

#endif
