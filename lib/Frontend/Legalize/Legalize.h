// Rewrites what the translator can't take, or gets wrong, into what it can.

#ifndef CLC_FRONTEND_LEGALIZE_LEGALIZE_H
#define CLC_FRONTEND_LEGALIZE_LEGALIZE_H

#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class GlobalValue;
class Module;
class Twine;
} // namespace llvm

namespace clc::frontend {

/// `problem` continues a sentence that starts with the name of `where`.
using ProblemCallback =
    llvm::function_ref<void(const llvm::GlobalValue &where, const llvm::Twine &problem)>;

/// Moves the variables that Clang made up to address spaces that can hold them. This comes before
/// the optimiser, which would spread their addresses. The old variables are left unused.
void placeTables(llvm::Module &module);

/// Reports what has no form in SPIR-V at all.
void legalize(llvm::Module &module, ProblemCallback reportProblem);

} // namespace clc::frontend

#endif
