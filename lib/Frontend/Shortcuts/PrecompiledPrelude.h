// The shortcut precompiled-prelude. Defining the thousand macros and types that precede every
// source takes a fifth of a small compile. Once a worker has had the same options a few times in a
// row, it keeps that state as a precompiled header, from which Clang loads only what is used.

#ifndef CLC_FRONTEND_SHORTCUTS_PRECOMPILEDPRELUDE_H
#define CLC_FRONTEND_SHORTCUTS_PRECOMPILEDPRELUDE_H

#include "Frontend/Instance.h"

namespace clc::frontend {

/// For an instance that has not run yet. Does nothing where the result could differ.
void usePrecompiledPrelude(Instance &instance, const Job &job, const Files &files);

} // namespace clc::frontend

#endif
