// Strings that grow as needed.

#ifndef CLC_RUNTIME_BASE_TEXT_H
#define CLC_RUNTIME_BASE_TEXT_H

#include "Status.h"

/// What printf would print, for the caller to free; null without the memory.
CLC_PRINTF(1) char *clc_format(const char *format, ...);

/// Adds a line to `*log`, which may be null at first. Without the memory, it stays as it is.
CLC_PRINTF(2) void clc_log(char **log, const char *format, ...);

#endif
