// Builds many programs at once.

#include "clc-tools/runtime.h"
#include "runtime/base/System.h"

#include <stdlib.h>

typedef struct Batch {
  clc_program *const *programs;
  size_t count, finished;
  cl_context context;
  cl_device_id device;
  const char *options;
  clc_progress *progress;
  void *userData;
  clc_status *statuses;
} Batch;

static void build(size_t index, void *data) {
  const Batch *batch = data;
  batch->statuses[index] =
      clc_program_build(batch->programs[index], batch->context, batch->device, batch->options);
}

static void announce(size_t index, void *data) {
  Batch *batch = data;
  ++batch->finished;
  if (batch->progress)
    batch->progress(index, batch->statuses[index], batch->finished, batch->count, batch->userData);
}

clc_status clc_build_programs(clc_program *const *programs, size_t count, cl_context context,
                              cl_device_id device, const char *options, unsigned threads,
                              clc_progress *progress, void *userData) {
  clc_status *statuses = calloc(count + 1, sizeof *statuses);
  if (!statuses)
    return CLC_OUT_OF_MEMORY;
  Batch batch = {programs, count, 0, context, device, options, progress, userData, statuses};
  clc_run_in_parallel(count, threads, build, announce, &batch);
  clc_status first = CLC_OK;
  for (size_t i = 0; i < count && first == CLC_OK; ++i)
    first = statuses[i];
  free(statuses);
  return first;
}
