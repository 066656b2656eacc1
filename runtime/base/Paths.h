// Paths are UTF-8 on Windows too, where the C library would take them in the local code page.

#ifndef CLC_RUNTIME_BASE_PATHS_H
#define CLC_RUNTIME_BASE_PATHS_H

#include <stdio.h>

/// As fopen, to read bytes.
FILE *clc_open_to_read(const char *path);

#ifdef _WIN32
/// The absolute path, in the form to which MAX_PATH does not apply. The caller frees it. On failure
/// it is null, and errno is set.
wchar_t *clc_wide_path(const char *path);
#endif

#endif
