// The call of SPIRV-LLVM-Translator.

#ifndef CLC_BACKEND_SPIRV_TRANSLATE_H
#define CLC_BACKEND_SPIRV_TRANSLATE_H

#include "Support/Diagnostics.h"
#include "Worker/Job.h"

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace clc::backend {

/// Refuses a SPIR-V version that is newer than the translator.
Status checkVersionIsWritable(const Target &target);

/// Returns SPIR-V that may need repair, of whatever version the translator liked. On some failures
/// it ends the process.
Result<std::string> translate(std::unique_ptr<llvm::Module> module, const Job &job);

} // namespace clc::backend

#endif
