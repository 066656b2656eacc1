// The stages after the translator, which need no LLVM.

#ifndef CLC_BACKEND_SPIRV_FINISH_H
#define CLC_BACKEND_SPIRV_FINISH_H

#include "SPIRV/Module.h"
#include "Support/Diagnostics.h"
#include "Worker/Job.h"

namespace clc::backend {

/// Reads the translator's output and runs the passes of Repair/Passes.def.
Result<spirv::Module> repair(std::string translated, const Job &job);

/// Fits the module to the job's target, adds `strings` as OpStrings, and returns its bytes.
Result<std::string> finish(spirv::Module module, const std::vector<std::string> &strings,
                           const Job &job);

/// An error is an internal one.
Status validateOwnOutput(std::string_view bytes, const Job &job);

} // namespace clc::backend

#endif
