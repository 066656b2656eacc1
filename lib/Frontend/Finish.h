// The stages after the translator, which need no LLVM.

#ifndef CLC_FRONTEND_FINISH_H
#define CLC_FRONTEND_FINISH_H

#include "Frontend/Frontend.h"

namespace clc::frontend {

/// Repairs the translator's output, fits it to the job's target, adds `strings` as OpStrings, and
/// returns the module only if it is valid.
Result<std::string> finish(std::string translated, const std::vector<std::string> &strings,
                           const Job &job, const StageCallback &enterStage);

} // namespace clc::frontend

#endif
