// From a job's options and target to Clang's.

#ifndef CLC_FRONTEND_INVOCATION_H
#define CLC_FRONTEND_INVOCATION_H

#include "Worker/Job.h"

namespace clc::frontend {

/// The arguments of `clang -cc1`, but for the source's name.
std::vector<std::string> clangArguments(const Job &job);

} // namespace clc::frontend

#endif
