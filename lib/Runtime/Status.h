// How the reader and the loader explain a failure.

#ifndef CLC_RUNTIME_STATUS_H
#define CLC_RUNTIME_STATUS_H

#include "clc-tools/reader.h"

/// Writes the message, as printf would, unless `error` is null.
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void clc_set_error(clc_error *error, const char *format, ...);

/// Sets the message and gives the status.
#define CLC_FAIL(status, ...) (clc_set_error(__VA_ARGS__), (status))

#endif
