// Finds the names that an option -D or -U could have given another meaning.

#ifndef CLC_FRONTEND_USEDNAMES_H
#define CLC_FRONTEND_USEDNAMES_H

#include "Frontend/WatchPreprocessor.h"

#include <llvm/ADT/DenseSet.h>

#include <optional>
#include <span>
#include <string>

namespace clang {
class IdentifierInfo;
} // namespace clang

namespace clc::frontend {

using UsedNames = llvm::DenseSet<const clang::IdentifierInfo *>;

/// Adds to `names` while the preprocessor runs. The result must see each token, and calls `next`.
TokenWatcher collectUsedNames(clang::Preprocessor &preprocessor, UsedNames &names,
                              TokenWatcher next);

/// The string of runtime/format/MacroMark.h, for a compile with these -D and -U; nothing if it is
/// too long.
std::optional<std::string> markUsedNames(const UsedNames &names,
                                         std::span<const std::string> macros);

} // namespace clc::frontend

#endif
