// What the loaders of all forms share. The calls say in the program's log what goes wrong.

#ifndef CLC_RUNTIME_OPENCL_STEPS_H
#define CLC_RUNTIME_OPENCL_STEPS_H

#include "Program.h"

/// The build that is being tried.
static inline const Candidate *candidateOf(const Build *build) { return &build->program->chosen; }

/// The status for the code that the call of that name gave.
clc_status clc_check_call(const Build *build, const char *call, cl_int code);
/// Passes on the status of unpacking.
clc_status clc_check_unpacked(const Build *build, clc_status status);

void clc_copy_driver_log(const Build *build, cl_program handle);

/// Builds or compiles, with the container's options and the application's. `unitOptions` are null
/// for all but source.
clc_status clc_run_compiler(const Build *build, cl_program handle, const char *unitOptions,
                            bool linkLater);

/// Takes a null handle too, and leaves one.
void clc_release_handle(cl_program *handle);

#endif
