// Mends what Clang makes and LLVM's verifier refuses, before any pass sees it.

#ifndef CLC_FRONTEND_MENDIR_H
#define CLC_FRONTEND_MENDIR_H

namespace llvm {
class Module;
} // namespace llvm

namespace clc::frontend {

/// Clang 15 changes address spaces with bitcasts, and later ones compare handles, which are no
/// pointers to them. Kernels get the shape that they had before Clang 21.
void mendIr(llvm::Module &module);

} // namespace clc::frontend

#endif
