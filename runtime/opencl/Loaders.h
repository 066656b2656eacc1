// The forms that an OpenCL driver can be given. Each is a row of one table, and a file Load*.c.

#ifndef CLC_RUNTIME_OPENCL_LOADERS_H
#define CLC_RUNTIME_OPENCL_LOADERS_H

#include "Program.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes and builds the program of the build that is being tried. After a failure, too, the caller
/// releases the handle.
typedef clc_status Load(const Build *build, cl_program *handle);

typedef struct Loader {
  const char *name; ///< For the log.
  clc_origin origin;
  Load *load;
} Loader;

Load clc_load_spirv, clc_load_source, clc_load_ptx;

/// For a form that OpenCL doesn't take, its origin is CLC_ORIGIN_NONE and it loads nothing.
const Loader *clc_loader_of(const Candidate *candidate);

static inline clc_origin originOf(const Candidate *candidate) {
  return clc_loader_of(candidate)->origin;
}

/// Whether the application lets the program be made from this. Under clc-run --check, a module that
/// has source is made only from that, as its reports always have lines.
bool clc_allows(const clc_program *program, const Candidate *candidate);

#ifdef __cplusplus
}
#endif

#endif
