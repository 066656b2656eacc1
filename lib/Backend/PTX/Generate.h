// From a finished SPIR-V module to PTX. docs/ptx.md describes the way.

#ifndef CLC_BACKEND_PTX_GENERATE_H
#define CLC_BACKEND_PTX_GENERATE_H

#include "Worker/Job.h"

namespace clc::ptx {

/// The job's source is a valid module. Of the rest, only the options for a driver count.
JobResult generate(const Job &job, const StageCallback &enterStage);

} // namespace clc::ptx

#endif
