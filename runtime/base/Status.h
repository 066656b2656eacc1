// How the reader and the loader explain a failure.

#ifndef CLC_RUNTIME_BASE_STATUS_H
#define CLC_RUNTIME_BASE_STATUS_H

#include "clc-tools/reader.h"

/// Has the compiler check a function's format, which is its parameter `index`.
#if defined(__MINGW32__) && !defined(__clang__)
// There "printf" means Microsoft's old one, which MinGW replaces in C99.
#define CLC_PRINTF(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define CLC_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define CLC_PRINTF(index)
#endif

/// Writes the message, as printf would, unless `error` is null.
CLC_PRINTF(2) void clc_set_error(clc_error *error, const char *format, ...);

/// Sets the message and gives the status.
#define CLC_FAIL(status, ...) (clc_set_error(__VA_ARGS__), (status))

#endif
