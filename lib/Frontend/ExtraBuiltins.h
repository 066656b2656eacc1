// The builtins of Khronos's extensions that Clang's table lacks. Like those of the table, each is
// declared only when a look-up of its name finds nothing, so they cost other programs no time and
// leave the names free.

#ifndef CLC_FRONTEND_EXTRABUILTINS_H
#define CLC_FRONTEND_EXTRABUILTINS_H

#include <clang/Sema/ExternalSemaSource.h>

namespace clc::frontend {

/// The result must outlive `sema`.
llvm::IntrusiveRefCntPtr<clang::ExternalSemaSource> offerExtraBuiltins(clang::Sema &sema);

} // namespace clc::frontend

#endif
