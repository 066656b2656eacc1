// From source to valid SPIR-V. Only the worker links this: the translator ends the process on
// some failures.

#ifndef CLC_FRONTEND_FRONTEND_H
#define CLC_FRONTEND_FRONTEND_H

#include "Protocol/Job.h"

#include <functional>

namespace clc::frontend {

/// Told of each stage as it begins ("parsing", "translating to SPIR-V"), so that a crash can be
/// blamed on it. The text is a string literal.
using StageCallback = std::function<void(const char *stage)>;

/// Runs one job at a time. It recurses deeply on deep input, so give it a large stack.
JobResult compile(const Job &job, const StageCallback &enterStage);

} // namespace clc::frontend

#endif
