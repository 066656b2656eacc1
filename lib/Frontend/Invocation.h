// From a job's options and target to Clang's.

#ifndef CLC_FRONTEND_INVOCATION_H
#define CLC_FRONTEND_INVOCATION_H

#include "Protocol/Job.h"

namespace clc::frontend {

/// The arguments of `clang -cc1`, but for the source's name.
std::vector<std::string> clangArguments(const Job &job);

/// Whether -g describes types and variables, and not only lines.
bool wantsFullDebugInfo(const Job &job);

} // namespace clc::frontend

#endif
