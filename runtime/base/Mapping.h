// A file's bytes in memory, which the system reads only as they are used.

#ifndef CLC_RUNTIME_BASE_MAPPING_H
#define CLC_RUNTIME_BASE_MAPPING_H

#include <stdio.h>

/// The file may be closed afterwards. On failure the result is null, and errno is set.
void *clc_map_to_read(FILE *file, size_t size);

void clc_unmap(void *bytes, size_t size);

#endif
