// The variables of the environment that may change a driver's code.

#ifndef CLC_RUNTIME_OPENCL_VARIABLES_H
#define CLC_RUNTIME_OPENCL_VARIABLES_H

#include "runtime/base/Hash.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// True for every name with a vendor's prefix, but a few that are known to be harmless.
bool clc_is_driver_variable(const char *name);

/// A line "NAME=VALUE" for each that is set, sorted. Containers hold this, so a value that could be
/// a path or a secret is replaced by its digest. The caller frees the result, which is null without
/// the memory.
char *clc_describe_variables(void);

/// Adds the contents of the file, if it is a regular one.
Digest clc_digest_file(Digest before, const char *path);

#ifdef __cplusplus
}
#endif

#endif
