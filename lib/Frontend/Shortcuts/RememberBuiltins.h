// The shortcut remember-builtins. Clang declares every overload of a builtin anew each time that it
// looks the name up: for `min`, a hundred functions, several times a call. That can be most of a
// compilation's time and memory.

#ifndef CLC_FRONTEND_SHORTCUTS_REMEMBERBUILTINS_H
#define CLC_FRONTEND_SHORTCUTS_REMEMBERBUILTINS_H

#include "Frontend/WatchPreprocessor.h"

namespace clang {
class Sema;
} // namespace clang

namespace clc::frontend {

/// While this watches, a builtin that the source calls repeatedly stays declared, as if by a
/// header.
TokenWatcher rememberBuiltins(clang::Sema &sema);

} // namespace clc::frontend

#endif
