// Warnings of what costs the authors of kernels most, and Clang does not see.

#ifndef CLC_FRONTEND_WARNINGS_WARNINGS_H
#define CLC_FRONTEND_WARNINGS_WARNINGS_H

#include "Frontend/TranslationUnit.h"

namespace clc::frontend {

/// Those that need only the AST, which must have no errors.
void warnOfSource(const TranslationUnit &unit, const CompileOptions &options);

/// Those that depend on what the optimiser has left.
void warnOfCode(const TranslationUnit &unit, const llvm::Module &module,
                const CompileOptions &options);

} // namespace clc::frontend

#endif
