// Tells an application that its options for the preprocessor came too late. They fail no build,
// since one string of options often serves both SPIR-V and source.

#ifndef CLC_RUNTIME_MACROS_H
#define CLC_RUNTIME_MACROS_H

#include "Program.h"

/// Adds a warning to the log for each -D or -U of the application that the built program ignores.
void clc_warn_of_ignored_macros(const Build *build);

#endif
