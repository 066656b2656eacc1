// The kernels that a GPU runtime needs for its own work, behind plain functions.

#ifndef BUILTINS_H
#define BUILTINS_H

#include <clc-tools/runtime.h>

typedef struct Builtins {
  clc_pack *pack;
  clc_program *program;
  cl_kernel fillBuffer;
  size_t maxLaunchSize; ///< In work-items. Larger jobs are split.
} Builtins;

/// Builds the container at `path`, or the embedded one if that is null. On failure it prints why.
/// Call releaseBuiltins either way.
bool loadBuiltins(Builtins *builtins, const char *path, cl_context context, cl_device_id device);
void releaseBuiltins(Builtins *builtins);

/// Repeats a pattern of 1, 2 or 4 bytes. Unlike clEnqueueFillBuffer, it takes any offset and size.
cl_int enqueueFill(const Builtins *builtins, cl_command_queue queue, cl_mem buffer,
                   const void *pattern, cl_uint patternSize, size_t offset, size_t size);

#endif
