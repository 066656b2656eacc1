// Whether a build obeys the application's options -D and -U. One that it would ignore must not
// leave the result to the device's form.

#ifndef CLC_RUNTIME_OPENCL_MACROS_H
#define CLC_RUNTIME_OPENCL_MACROS_H

#include "Program.h"

/// CLC_INVALID_ARGUMENT, with the cause in the log, if the program uses a macro of the options and
/// the candidate is settled on another value.
clc_status clc_check_macros(const Build *build, const Candidate *candidate);

#endif
