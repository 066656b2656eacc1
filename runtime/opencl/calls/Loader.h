// The system's OpenCL loader, which Calls.c opens.

#ifndef CLC_RUNTIME_OPENCL_CALLS_LOADER_H
#define CLC_RUNTIME_OPENCL_CALLS_LOADER_H

#include "clc-tools/runtime.h"

/// As clc_load_opencl, which can't be in Calls.c, as a shared library exports nothing of that.
clc_status clc_open_loader(clc_error *error);

#endif
