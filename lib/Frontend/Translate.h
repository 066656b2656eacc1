// The call of SPIRV-LLVM-Translator.

#ifndef CLC_FRONTEND_TRANSLATE_H
#define CLC_FRONTEND_TRANSLATE_H

#include "Protocol/Job.h"

namespace llvm {
class Module;
} // namespace llvm

namespace clc::frontend {

/// The newest version that the translator writes.
SpirvVersion highestSpirvVersion();

/// Returns SPIR-V that may need repair, of whatever version the translator liked. It changes
/// `module`, and on some failures ends the process.
Result<std::string> translate(llvm::Module &module, const Job &job);

} // namespace clc::frontend

#endif
