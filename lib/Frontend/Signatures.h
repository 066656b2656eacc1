// Spells the types of symbols, so that later steps can compare them with another's.

#ifndef CLC_FRONTEND_SIGNATURES_H
#define CLC_FRONTEND_SIGNATURES_H

#include <llvm/ADT/ArrayRef.h>

#include <string>

namespace clang {
class FunctionDecl;
class ValueDecl;
} // namespace clang

namespace clc::frontend {

/// For the linker, as in "uint(float4*, struct)": without typedefs, qualifiers, lengths or tags.
std::string spellType(const clang::ValueDecl &symbol);

/// To follow embedded source. If the runtime defines __CLC_CHECK_ARGUMENTS, it compiles only where
/// the device's macros have left the kernels' arguments as they are here.
std::string argumentChecks(llvm::ArrayRef<const clang::FunctionDecl *> kernels);

} // namespace clc::frontend

#endif
