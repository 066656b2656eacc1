// Checks source that a device's driver will compile. Inline assembly and the driver's own builtins
// are parsed and then left out, so that the rest gives a module which stands in for the driver's.

#ifndef CLC_FRONTEND_STANDIN_H
#define CLC_FRONTEND_STANDIN_H

#include "Frontend/WatchPreprocessor.h"
#include "Worker/Job.h"

#include <clang/Sema/ExternalSemaSource.h>

namespace llvm {
class Module;
} // namespace llvm

namespace clc::frontend {

/// Before parsing. The result must outlive `sema`.
llvm::IntrusiveRefCntPtr<clang::ExternalSemaSource> admitDriverDialect(clang::Sema &sema,
                                                                       const Job &job);

/// Qualcomm's vectors of 32 have the lanes `.sg` to `.sv`, which Clang refuses. Once a source has
/// named such a type, the result turns them into `.s0`. It shows each token to `next` as well.
TokenWatcher admitWideVectors(clang::Sema &sema, const Job &job, TokenWatcher next);

/// Before code generation: leaves of each assembly statement only its inputs.
void removeAssembly(llvm::ArrayRef<clang::Decl *> declarations);

/// After code generation: a call of a function that only the driver has gives zero.
void removeDriverCalls(llvm::Module &module);

} // namespace clc::frontend

#endif
