// Clang's error for a feature that a device lacks names the feature, but not who wants it.

#ifndef CLC_FRONTEND_BLAMEKERNELS_H
#define CLC_FRONTEND_BLAMEKERNELS_H

#include "clc-tools/diagnostics.hpp"

#include <llvm/ADT/ArrayRef.h>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace clc::frontend {

/// Adds a note for each of the kernels that has an error in it, or in a function that it calls.
void blameKernels(llvm::ArrayRef<const clang::FunctionDecl *> kernels, const std::string &device,
                  Diagnostics &diagnostics);

} // namespace clc::frontend

#endif
